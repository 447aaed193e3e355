import { type CheckResult, checkModel, type DoctorReport, estimateCheckUsd } from "@fanmeter/delegation/doctor";
import { findEndpoint, openModel } from "@fanmeter/delegation/models";
import { formatLimit, formatUsd, plural } from "@fanmeter/metering/figures";
import { confirmStart } from "../cli/confirm.js";
import type { FormatFlags } from "../cli/options.js";
import { loadPrices } from "../history/inputs.js";
import { type Block, printDocument } from "../output/document.js";
import { printJson, printNotice } from "../output/text.js";

interface DoctorFlags extends FormatFlags<"table" | "markdown"> {
	model: string;
	maxUsd: number;
	prices?: string;
	yes?: boolean;
}

export async function doctor({ model: name, maxUsd, yes, format, ...flags }: DoctorFlags): Promise<void> {
	const { id, baseUrl } = findEndpoint(name, process.env);
	const prices = await loadPrices(flags.prices);
	const usd = estimateCheckUsd(id, prices);
	printNotice(`This makes about 17 small live calls to ${id} at ${new URL(baseUrl).host}, on your own account.`);
	printNotice(
		usd === null
			? "The model has no known price, so the checks are limited by tokens alone. Give its prices with --prices."
			: `Estimate at API prices: about ${formatUsd(usd)}. It stops at ${formatLimit(maxUsd)} (--max-usd).`,
	);
	if (!yes && !(await confirmStart("The checks need a yes, and there is no terminal to ask on. Add --yes."))) {
		process.exitCode = 1;
		return printNotice("Nothing was sent.");
	}
	const stop = new AbortController();
	process.once("SIGINT", () => stop.abort());
	const onCheck = ({ name, status }: CheckResult): unknown => process.stderr.isTTY && printNotice(`${name}: ${status}`);
	const report = await checkModel(await openModel(name, process.env), { maxUsd, prices, signal: stop.signal, onCheck });
	if (format === "json") printJson(report);
	else printDocument(viewReport(report), format);
	if (!report.ok) process.exitCode = 1;
}

function viewReport({ model, ok, checks, cost_usd, exact }: DoctorReport): Block[] {
	const failed = checks.filter(({ status }) => status === "failed").length;
	const trouble =
		failed > 0 ? `${plural(failed, "check")} failed on ${model}.` : `The checks on ${model} did not finish.`;
	const cost = cost_usd === null ? "" : ` Spent: ${exact ? "" : "about "}${formatUsd(cost_usd)}.`;
	const remedies = checks.flatMap(({ name, remedy }) => (remedy ? `${name}: ${remedy}` : []));
	return [
		{ kind: "paragraph", text: `${ok ? `The engine works with ${model}.` : trouble}${cost}` },
		{
			kind: "list",
			items: checks.map(({ name, status, detail }) => `${status === "failed" ? "FAILED" : status} ${name}: ${detail}`),
		},
		...(remedies.length > 0
			? ([
					{ kind: "heading", text: "What to do" },
					{ kind: "list", items: remedies },
				] satisfies Block[])
			: []),
	];
}
