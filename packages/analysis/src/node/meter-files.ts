import { type CostLogRow, costLogRow, type Meter, type MeterOptions, meter } from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import type { SubtotalWithCauses } from "../causes/subtotal.js";
import type { BillByCause, CauseRow } from "../causes/types.js";
import type { Warning } from "../trace/types.js";
import type { HistoryOptions } from "./options.js";
import { summariseFiles, summariseTranscript } from "./summarise.js";

export interface MeterFilesOptions extends HistoryOptions, Omit<MeterOptions, "logRows"> {
	/** Adds the bill by cause, tool, command and file, which takes longer. */
	causes?: boolean;
}

/** `cause_rows` has each session's own part, for a picture of the bill. */
export interface MeterWithCauses extends Meter, Partial<BillByCause> {
	cause_rows?: CauseRow[];
}

/** What `fanmeter meter --json` prints for these files and folders. */
export async function meterFiles(inputs: Input[], options: MeterFilesOptions = {}): Promise<MeterWithCauses> {
	const read = await summariseFiles(inputs, options, options.causes ? "causes" : "meter");
	const { logRows, warnings } = read;
	const summaries: SubtotalWithCauses[] = read.summaries;
	const { since, until, dearestAgents } = options;
	const result = meter(summaries, { since, until, dearestAgents, logRows: options.sessions ? [] : logRows });
	const metered = { ...result, warnings: [...result.warnings, ...warnings] };
	if (!options.causes) return metered;
	const { listCauseRows, sumCauses } = await import("../causes/sum.js");
	const causes = summaries.flatMap(({ causes }) => (causes && causes.id in result.by_session ? causes : []));
	const byCause = sumCauses(causes, options, result.totals.cost_usd);
	return { ...metered, ...byCause, cause_rows: listCauseRows(causes, options) };
}

/** A cost log's row for all that one transcript has used so far. */
export async function measureTranscript(
	transcript: string,
	options: HistoryOptions = {},
): Promise<{ row: CostLogRow; warnings: Warning[] }> {
	const { summaries, warnings } = await summariseTranscript(transcript, options, "meter");
	const cells = summaries.flatMap((subtotal) => subtotal.cells);
	return { row: costLogRow(transcript, { cells }, new Date()), warnings };
}
