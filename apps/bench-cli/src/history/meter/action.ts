import { meterFiles } from "@fanmeter/analysis/node";
import { type MeterGate, parseMeterGate } from "@fanmeter/metering";
import { UsageError } from "../../cli/failure.js";
import { quoteWord } from "../../experiment/command-line.js";
import { printJson, printNotice, printText } from "../../output/text.js";
import { openHistory, printWarnings } from "../inputs.js";
import { isCauseSplit, type MeterFlags } from "./flags.js";

export async function runMeter(paths: string[], flags: MeterFlags): Promise<void> {
	const { since, until, format, by, top, detail, failIf } = flags;
	const conditions = failIf?.map(readGate);
	const { inputs, options } = await openHistory(paths, flags);
	const meter = await meterFiles(inputs, {
		...options,
		since,
		until,
		dearestAgents: by?.includes("agent") ? Infinity : top,
		causes: by?.some(isCauseSplit) ?? format === "html",
	});
	const gates = conditions?.map((gate) => gate.judge(meter));

	if (format === "json") printJson({ ...meter, cause_rows: undefined, gates });
	else if (format === "csv") (await import("./csv.js")).printMeterCsv(meter, flags);
	else if (format === "html")
		printText(
			(await import("@fanmeter/viewer/pages")).renderMeterPage(meter, {
				detail,
				top,
				paths: paths.map(quoteWord),
				by,
			}),
		);
	else await (await import("./view.js")).printMeter(meter, format, flags, paths);
	printWarnings(meter.warnings);
	for (const { condition, detail } of gates?.filter(({ failed }) => failed) ?? []) {
		printNotice(`--fail-if "${condition}" failed: ${detail}.`);
		process.exitCode = 1;
	}
}

function readGate(condition: string): MeterGate {
	const gate = parseMeterGate(condition);
	if (gate) return gate;
	throw new UsageError(
		`--fail-if "${condition}" is not a condition. Give [SPLIT:]METRIC with > or >= and a number, where METRIC is cost, tokens or requests. Quote it, as in --fail-if 'cost>50' or --fail-if 'day:cost>10'.`,
	);
}
