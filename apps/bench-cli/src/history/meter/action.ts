import { meter } from "@fanmeter/metering";
import { UsageError } from "../../cli/failure.js";
import { printJson } from "../../output/text.js";
import type { MeterFlags } from "../commands.js";
import { inputsOf, loadPrices, logRowsOf, printWarnings } from "../inputs.js";
import { scan } from "../scan.js";

export async function runMeter(paths: string[], flags: MeterFlags): Promise<void> {
	const { since, until, format } = flags;
	if (since && until && since > until) throw new UsageError(`--since ${since} is after --until ${until}. Swap them.`);
	const history = await scan(inputsOf(paths), await loadPrices(flags.prices), flags);
	const log = await logRowsOf(history);
	const dearestAgents = flags.by === "agent" ? Infinity : flags.top;
	const result = meter(history.summaries, { since, until, logRows: log.rows, dearestAgents });
	result.warnings = [...result.warnings, ...history.warnings, ...log.warnings];

	if (format === "json") printJson(result);
	else if (format === "csv") (await import("./csv.js")).printMeterCsv(result, flags);
	else if (format === "html")
		process.stdout.write((await import("@fanmeter/viewer/pages")).renderMeterPage(result, flags));
	else (await import("./view.js")).printMeter(result, format, flags);
	printWarnings(result.warnings);
}
