import { listRequests, REQUEST_COLUMNS } from "@fanmeter/analysis/export";
import { UsageError } from "../../cli/failure.js";
import { renderCsv } from "../../output/csv.js";
import { printParts } from "../../output/text.js";
import { openHistory, printWarnings } from "../inputs.js";
import type { MeterFlags } from "./flags.js";

export async function printRequests(paths: string[], flags: MeterFlags): Promise<void> {
	const { format, by, failIf, top, since, until } = flags;
	if (format !== "csv" || by?.length !== 1 || failIf || top)
		throw new UsageError(
			"--by request lists every request. Give it with --format csv, and no other split, --top or --fail-if.",
		);
	const { inputs, options } = await openHistory(paths, flags);
	const { rows, warnings } = await listRequests(inputs, { ...options, since, until });
	await printParts([renderCsv(REQUEST_COLUMNS, [])]);
	for await (const some of rows) await printParts([renderCsv(REQUEST_COLUMNS, some, { header: false })]);
	printWarnings(warnings);
}
