import { sql } from "kysely";
import type { Queries } from "./database.js";

/** A turn may run once those before it have finished. A cancelled one need not wait, since it calls no model. */
export const isReady = sql<boolean>`runs.finished_at is null and (runs.cancel_requested = 1 or runs.parked = 0 and not exists (
	select 1 from runs as earlier
	where earlier.user_name = runs.user_name and earlier.conversation_id = runs.conversation_id
		and earlier.turn < runs.turn and earlier.finished_at is null))`;

/** The users who have a run queued, and how many of theirs are at work. */
export async function usersInLine(db: Queries): Promise<{ user: string; working: number }[]> {
	const { rows } = await sql<{ user: string; working: number }>`
		select user_name as "user", count(case when status = 'running' and parked = 0 then 1 end) as working
		from runs where finished_at is null
		group by user_name having count(case when status = 'queued' then 1 end) > 0`.execute(db);
	return rows;
}

/** A user's oldest queued runs whose turn it is. */
export async function queuedRuns(db: Queries, user: string, most: number): Promise<string[]> {
	const rows = await db
		.selectFrom("runs")
		.select("id")
		.where("user_name", "=", user)
		.where("status", "=", "queued")
		.where(isReady)
		.orderBy("created_at")
		.limit(most)
		.execute();
	return rows.map(({ id }) => id);
}

/** The runs that are past the line, whether or not a worker has them: those that have begun, or only need winding up. */
export async function dueRuns(db: Queries): Promise<string[]> {
	const { rows } = await sql<{ id: string }>`
		select id from runs
		where finished_at is null and (cancel_requested = 1 or status = 'running' and parked = 0)`.execute(db);
	return rows.map(({ id }) => id);
}
