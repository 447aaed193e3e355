import { type Charge, createPricer, type DayRange, dayNamer, inRange, priceLedger } from "@fanmeter/metering";
import { type Input, openRuns, type Warning } from "@fanmeter/stream-parser/node";
import type { HistoryOptions } from "../options.js";

/** Programs load these into tables, so new columns go at the end. */
const COLUMNS = {
	time: ({ time }) => (time === null ? null : new Date(time).toISOString()),
	user: ({ session }) => session.user,
	project: ({ session }) => session.repository ?? session.project,
	source: ({ session }) => session.source,
	session_id: ({ session }) => session.id,
	agent_id: ({ agent }) => agent?.id,
	parent_id: ({ agent }) => agent?.parent_id,
	agent_type: ({ agent_type }) => agent_type,
	thread: ({ thread }): string => thread,
	request_id: ({ record }) => record?.request_id,
	model: ({ model }) => model,
	speed: ({ record }) => record?.speed,
	input_tokens: ({ usage }) => usage.input_tokens,
	cache_write_5m_tokens: ({ usage }) => usage.cache_write_5m_tokens,
	cache_write_1h_tokens: ({ usage }) => usage.cache_write_1h_tokens,
	cache_read_tokens: ({ usage }) => usage.cache_read_tokens,
	output_tokens: ({ usage }) => usage.output_tokens,
	web_searches: (charge) => (charge.record ?? charge).web_searches ?? 0,
	cost_usd: ({ cost_usd }) => cost_usd,
	exact: ({ exact, stated, estimate }) => (exact || stated) && estimate === undefined,
	simulated: ({ session }) => session.simulated,
} satisfies Record<string, (charge: Charge) => string | number | boolean | null | undefined>;

export type RequestRow = Record<keyof typeof COLUMNS, string | number | boolean | null>;

export const REQUEST_COLUMNS = Object.keys(COLUMNS) as (keyof RequestRow)[];

/** Every charge of the bill, a session at a time, so that any number fit in memory. `warnings` is whole once all are read. */
export async function listRequests(
	inputs: Input[],
	{ prices, cache, since, until, ...choice }: HistoryOptions & DayRange = {},
): Promise<{ rows: AsyncIterable<RequestRow[]>; warnings: Warning[] }> {
	const [pricer, nameDay] = [createPricer({ prices }), dayNamer()];
	const { groups, sessions, logRows, warnings } = await openRuns(inputs, {
		...choice,
		index: cache && { folder: cache.folder },
	});
	if (logRows.length > 0)
		warnings.push({ code: "cost-log", message: "A cost log holds totals and no requests, so it has no rows here." });
	const asked = new Set(sessions);
	async function* listRows(): AsyncIterable<RequestRow[]> {
		for await (const { ledger } of groups) {
			const charges = priceLedger(ledger, pricer).flatMap(({ session, charges }) =>
				asked.has(session.id) ? charges : [],
			);
			yield charges.filter(({ time }) => inRange(nameDay(time), { since, until })).map(toRow);
		}
	}
	return { rows: listRows(), warnings };
}

function toRow(charge: Charge): RequestRow {
	const row = {} as RequestRow;
	for (const column of REQUEST_COLUMNS) row[column] = COLUMNS[column](charge) ?? null;
	return row;
}
