import type { EventOf } from "@fanmeter/events";
import { sql } from "kysely";
import type { ConversationDetail, PageQuery, Run } from "../api.js";
import { notFound, Refusal } from "../errors.js";
import type { Database, Queries } from "./database.js";
import { readOutcome } from "./outcome.js";
import { fromJson, type Json, type RunColumns, type RunRow, toJson } from "./tables.js";

const MAX_INTEGER = 2 ** 31 - 1;

const lastSeq = sql<number>`coalesce((select max(seq) from events where events.run_id = runs.id), 0)`.as("last_seq");

export function findRun(db: Queries, id: string): Promise<RunRow | undefined> {
	return db.selectFrom("runs").selectAll().select(lastSeq).where("id", "=", id).executeTakeFirst();
}

export async function ownRun(db: Queries, user: string, id: string): Promise<RunRow> {
	const run = await findRun(db, id);
	if (run?.user_name !== user) throw notFound("run");
	return run;
}

export async function getRun(db: Queries, user: string, id: string): Promise<Run> {
	const row = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.selectAll("runs")
		.select(["text", lastSeq])
		.where("id", "=", id)
		.where("user_name", "=", user)
		.executeTakeFirst();
	if (!row) throw notFound("run");
	return describeRun(db, row);
}

export async function listTurns(
	db: Queries,
	conversationId: string,
	page: PageQuery,
): Promise<Pick<ConversationDetail, "turns" | "next_cursor">> {
	const before = page.cursor === undefined ? MAX_INTEGER : Math.min(Number.parseInt(page.cursor, 10), MAX_INTEGER);
	const rows = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.selectAll("runs")
		.select(["text", lastSeq])
		.where("conversation_id", "=", conversationId)
		.where("turn", "<", before)
		.orderBy("turn", "desc")
		.limit(page.limit)
		.execute();
	const oldest = rows.at(-1)?.turn ?? 1;
	const turns = await Promise.all(rows.reverse().map((row) => describeRun(db, row)));
	return { turns, next_cursor: oldest > 1 ? String(oldest) : null };
}

export function listRuns(
	db: Queries,
	conversationId: string,
): Promise<Pick<RunRow, "id" | "last_seq" | "finished_at">[]> {
	return db
		.selectFrom("runs")
		.select(["id", lastSeq, "finished_at"])
		.where("conversation_id", "=", conversationId)
		.orderBy("turn")
		.execute();
}

/** Gives whether the run is unfinished and has no worker, who would wind it up. */
export async function requestCancel(database: Database, id: string): Promise<boolean> {
	const run = await database.db
		.updateTable("runs")
		.set({ cancel_requested: 1 })
		.where("id", "=", id)
		.where("finished_at", "is", null)
		.returning(["status", "parked"])
		.executeTakeFirst();
	if (run) await database.announce(database.db, { cancelled: id });
	return run?.status === "queued" || run?.parked === 1;
}

/** Asks the run's worker to stop one subagent. A run that was parked needs a worker again for that. */
export function requestAgentStop(database: Database, user: string, id: string, agentId: string): Promise<void> {
	return database.forUser(user, async (trx) => {
		const { stopped_agents, finished_at } = await ownRun(trx, user, id);
		const spawns = await trx
			.selectFrom("events")
			.select("data")
			.where("run_id", "=", id)
			.where("type", "=", "agent.spawned")
			.execute();
		const events = spawns.map(({ data }) => fromJson(data) as EventOf<"agent.spawned">);
		if (!events.some(({ agent_id, depth }) => agent_id === agentId && depth > 0)) {
			throw new Refusal("not_found", "This run has no subagent with this id.");
		}
		if (finished_at !== null) return;
		const stopped = toJson([...new Set([...(fromJson(stopped_agents) ?? []), agentId])]);
		await trx.updateTable("runs").set({ stopped_agents: stopped, parked: 0 }).where("id", "=", id).execute();
	});
}

/** Cancelled while it was still queued. */
export function wasWithdrawn({
	cancel_requested,
	allowance_usd,
}: Pick<RunColumns, "cancel_requested" | "allowance_usd">): boolean {
	return cancel_requested === 1 && allowance_usd === 0;
}

async function describeRun(db: Queries, row: RunRow & { text: Json<string> }): Promise<Run> {
	return {
		id: row.id,
		conversation_id: row.conversation_id,
		status: row.status,
		prompt: fromJson(row.text) ?? "",
		reply: fromJson(row.reply),
		error: fromJson(row.error),
		outcome: row.finished_at === null ? null : await readOutcome(db, row),
		approvals: fromJson(row.approvals) ?? [],
		retry_of: row.retry_of,
		cost_usd: row.unpriced_requests > 0 ? null : row.cost_usd,
		priced_usd: row.cost_usd,
		exact: row.inexact_requests === 0,
		estimated: row.estimated_requests > 0,
		max_usd: row.started_at === null || wasWithdrawn(row) ? null : row.allowance_usd,
		agents: row.agents,
		last_seq: row.last_seq,
		simulated: row.simulated === 1,
		created_at: row.created_at,
		started_at: row.started_at,
		finished_at: row.finished_at,
	};
}
