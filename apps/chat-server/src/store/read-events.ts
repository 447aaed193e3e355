import { sql } from "kysely";
import type { Database, Queries, Range } from "./database.js";
import type { RunRow, StoredEvent, Tables } from "./tables.js";

const PAGE_ROWS = 1000;
const PAGE_BYTES = 256 * 1024;

export interface Position {
	runId: string;
	after: number;
	/** Leaves out the text.delta events up to this seq. */
	skipDeltasTo?: number;
}

/** The next events, as many as fit in a page and at least one. A slow reader therefore holds little memory. */
export async function readEvents(db: Queries, { runId, after, skipDeltasTo = 0 }: Position): Promise<StoredEvent[]> {
	const wanted = sql`run_id = ${runId} and seq > ${after} and (seq > ${skipDeltasTo} or type <> 'text.delta')`;
	const { rows } = await sql<StoredEvent>`
		select seq, type, data from events where ${wanted} and seq <= (
			select max(seq) from (
				select seq, sum(bytes) over (order by seq) - bytes as offset_bytes
				from (select seq, octet_length(data) as bytes from events where ${wanted} order by seq limit ${PAGE_ROWS}) as sizes
			) as offsets where offset_bytes < ${PAGE_BYTES})
		order by seq`.execute(db);
	return rows;
}

/** The pages of a journal, up to the one that holds `last_seq`. */
export async function* readJournal(db: Queries, run: Pick<RunRow, "id" | "last_seq">): AsyncGenerator<StoredEvent[]> {
	for (let after = 0; after < run.last_seq; ) {
		const page = await readEvents(db, { runId: run.id, after });
		after = page.at(-1)?.seq ?? run.last_seq;
		yield page;
	}
}

export async function readRanges(database: Database, ranges: Range[]): Promise<Tables["events"][]> {
	const { rows } = await sql<Tables["events"]>`
		select events.* from ${database.batch(ranges, { run_id: "text", after: "integer", last: "integer" })}
		cross join events where events.run_id = batch.run_id and seq > batch.after and seq <= batch.last
		order by seq`.execute(database.db);
	return rows;
}
