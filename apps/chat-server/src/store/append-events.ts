import { sql } from "kysely";
import type { ColumnTypes, Database, Queries, Range } from "./database.js";
import { indexTexts } from "./search.js";
import { addToDailySpend, type RunSpend } from "./spend.js";
import { fromJson, type RunRow, type RunSummary, type StoredEvent, type Tables } from "./tables.js";

export interface Append {
	run: Pick<RunRow, "id" | "epoch">;
	events: StoredEvent[];
	/** As it stands after these events. Mere text changes nothing, and comes without one. */
	summary?: RunSummary;
}

const SUMMARY_COLUMNS: ColumnTypes<RunSummary> = {
	status: "text",
	settled_seq: "integer",
	agents: "integer",
	cost_usd: "double precision",
	unpriced_tokens: "double precision",
	unpriced_requests: "integer",
	inexact_requests: "integer",
	estimated_requests: "integer",
	finished_at: "bigint",
	reply: "text",
	error: "text",
	approvals: "text",
	outcome: "text",
};
const SUMMARY_NAMES = Object.keys(SUMMARY_COLUMNS) as (keyof RunSummary)[];
const RUN_COLUMNS = { ...SUMMARY_COLUMNS, run_id: "text" } as const;
const EVENT_COLUMNS: ColumnTypes<Tables["events"]> = { run_id: "text", seq: "integer", type: "text", data: "text" };
const SET_SUMMARY = sql.raw(SUMMARY_NAMES.map((name) => `${name} = batch.${name}`).join());

/**
 * Stores the appends of many runs in one transaction, and says of each whether it passed the fence. Their rows stay locked,
 * so no claim can come between the check and the insert. Repeating a call whose commit was in doubt is safe.
 */
export function storeAppends(database: Database, appends: Append[]): Promise<boolean[]> {
	const claims = appends.map(({ run }) => ({ id: run.id, epoch: run.epoch }));
	return database.db.transaction().execute(async (trx) => {
		const { rows } = await sql<Pick<RunRow, "id" | "epoch">>`
			select runs.id, runs.epoch from ${database.batch(claims, { id: "text", epoch: "integer" })}
			cross join runs where runs.id = batch.id and runs.epoch = batch.epoch ${database.lockRuns}`.execute(trx);
		const epochs = new Map(rows.map((row) => [row.id, row.epoch]));
		const holdsClaim = ({ run }: Append): boolean => epochs.get(run.id) === run.epoch;
		const passed = appends.filter(holdsClaim);
		const events = passed.flatMap(({ run, events }) => events.map((event) => ({ run_id: run.id, ...event })));
		// Without a `where`, SQLite would read `on conflict` as the start of a join.
		await sql`
			insert into events (run_id, seq, type, data)
			select run_id, seq, type, data from ${database.batch(events, EVENT_COLUMNS)} where true
			on conflict do nothing`.execute(trx);
		await storeSummaries(database, trx, passed);
		await database.announce(trx, { stored: passed.map(seqRange) });
		return appends.map(holdsClaim);
	});
}

function seqRange({ run, events }: Append): Range {
	const last = events.at(-1)?.seq ?? 0;
	return { run_id: run.id, after: last - events.length, last };
}

async function storeSummaries(database: Database, trx: Queries, appends: Append[]): Promise<void> {
	const summaries = appends.flatMap(({ run, summary }) => (summary ? [{ ...summary, run_id: run.id }] : []));
	if (summaries.length === 0) return;
	// A run that has finished is passed over, so that a repeated call does not add its cost to the day's twice.
	const { rows } = await sql<RunSpend & Pick<RunRow, "finished_at">>`
		update runs set ${SET_SUMMARY} from ${database.batch(summaries, RUN_COLUMNS)}
		where runs.id = batch.run_id and runs.finished_at is null
		returning user_name, started_at, simulated, runs.finished_at, runs.cost_usd,
			runs.unpriced_tokens, runs.unpriced_requests + runs.inexact_requests as uncounted_requests`.execute(trx);
	const finished = rows.filter((row) => row.finished_at !== null);
	await addToDailySpend(trx, finished);
	await indexTexts(
		trx,
		summaries.map(({ run_id, outcome }) => ({ run_id, part: "reply", text: fromJson(outcome)?.written ?? "" })),
	);
}
