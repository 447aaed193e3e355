import {
	type CostLogRow,
	costLogRow,
	type Meter,
	type MeterOptions,
	meter,
	priceLedger,
	type Subtotal,
	subtotalOf,
} from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import type { SubtotalWithCauses } from "../causes/subtotal.js";
import type { BillByCause, CauseRow } from "../causes/types.js";
import type { Warning } from "../trace/types.js";
import type { HistoryOptions } from "./options.js";
import { type Summariser, summariseFiles, summariseTranscript } from "./summarise.js";

export interface MeterFilesOptions extends HistoryOptions, Omit<MeterOptions, "logRows"> {
	/** Adds the bill by cause, tool, command and file, which takes longer. */
	causes?: boolean;
}

/** `cause_rows` has each session's own part, for a picture of the bill. */
export interface MeterWithCauses extends Meter, Partial<BillByCause> {
	cause_rows?: CauseRow[];
}

const SUBTOTALS: Summariser<Subtotal[]> = {
	name: "meter",
	summarise: (ledger, pricer) => priceLedger(ledger, pricer).map(subtotalOf),
};

/** What `fanmeter meter --json` prints for these files and folders. */
export async function meterFiles(inputs: Input[], options: MeterFilesOptions = {}): Promise<MeterWithCauses> {
	const summariser: Summariser<SubtotalWithCauses[]> = options.causes ? await loadCauses() : SUBTOTALS;
	const { summaries, sessions, logRows, warnings } = await summariseFiles(inputs, options, summariser);
	const { since, until, dearestAgents } = options;
	const chosen = options.sessions ? keepSessions(summaries.flat(), sessions) : summaries.flat();
	const result = meter(chosen, { since, until, dearestAgents, logRows: options.sessions ? [] : logRows });
	const metered = { ...result, warnings: [...result.warnings, ...warnings] };
	if (!options.causes) return metered;
	const { listCauseRows, sumCauses } = await import("../causes/sum.js");
	const causes = summaries.flat().flatMap(({ causes }) => (causes && causes.id in result.by_session ? causes : []));
	const byCause = sumCauses(causes, options, result.totals.cost_usd);
	return { ...metered, ...byCause, cause_rows: listCauseRows(causes, options) };
}

async function loadCauses(): Promise<Summariser<SubtotalWithCauses[]>> {
	const { subtotalWithCauses } = await import("../causes/subtotal.js");
	return {
		name: "causes",
		summarise: (ledger, pricer) => priceLedger(ledger, pricer).map((tree) => subtotalWithCauses(tree, pricer)),
	};
}

/** A cost log's row for all that one transcript has used so far. */
export async function measureTranscript(
	transcript: string,
	options: HistoryOptions = {},
): Promise<{ row: CostLogRow; warnings: Warning[] }> {
	const { summaries, sessions, warnings } = await summariseTranscript(transcript, options, SUBTOTALS);
	const cells = keepSessions(summaries.flat(), sessions).flatMap((subtotal) => subtotal.cells);
	return { row: costLogRow(transcript, { cells }, new Date()), warnings };
}

function keepSessions(subtotals: Subtotal[], sessions: string[]): Subtotal[] {
	return subtotals.map((subtotal) => ({
		...subtotal,
		cells: subtotal.cells.filter(({ session }) => sessions.includes(session.id)),
	}));
}
