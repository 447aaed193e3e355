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
import type { Warning } from "../trace/types.js";
import type { HistoryOptions } from "./options.js";
import { type Summariser, summariseFiles, summariseTranscript } from "./summarise.js";

export interface MeterFilesOptions extends HistoryOptions, Omit<MeterOptions, "logRows"> {}

const SUBTOTALS: Summariser<Subtotal[]> = {
	name: "meter",
	summarise: (ledger, pricer) => priceLedger(ledger, pricer).map(subtotalOf),
};

/** What `fanmeter meter --json` prints for these files and folders. */
export async function meterFiles(inputs: Input[], options: MeterFilesOptions = {}): Promise<Meter> {
	const { summaries, sessions, logRows, warnings } = await summariseFiles(inputs, options, SUBTOTALS);
	const { since, until, dearestAgents } = options;
	const chosen = options.sessions ? keepSessions(summaries.flat(), sessions) : summaries.flat();
	const result = meter(chosen, { since, until, dearestAgents, logRows: options.sessions ? [] : logRows });
	return { ...result, warnings: [...result.warnings, ...warnings] };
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
