import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Conversation, ConversationPage, PageQuery } from "../api.js";
import { notFound, Refusal } from "../errors.js";
import type { Database, Queries } from "./database.js";
import { fromJson, type Tables } from "./tables.js";

type Row = Tables["conversations"];

export async function createConversation(db: Queries, user: string): Promise<Conversation> {
	const now = Date.now();
	const fields = { id: randomUUID(), title: null, turn_count: 0, created_at: now, updated_at: now };
	await db
		.insertInto("conversations")
		.values({ ...fields, user_name: user })
		.execute();
	return { ...fields, active: false, cost_usd: 0, exact: true, simulated: false };
}

export async function ownConversation(db: Queries, user: string, id: string): Promise<Row> {
	const row = await db
		.selectFrom("conversations")
		.selectAll()
		.where("id", "=", id)
		.where("user_name", "=", user)
		.executeTakeFirst();
	if (!row) throw notFound("conversation");
	return row;
}

export async function getConversation(db: Queries, user: string, id: string): Promise<Conversation> {
	const [conversation] = await withTotals(db, [await ownConversation(db, user, id)]);
	return conversation as Conversation;
}

export async function listConversations(db: Queries, user: string, page: PageQuery): Promise<ConversationPage> {
	const [updatedAt, id = ""] = page.cursor?.split("_") ?? [];
	const rows = await db
		.selectFrom("conversations")
		.selectAll()
		.where("user_name", "=", user)
		.$if(updatedAt !== undefined, (query) =>
			query.where(sql<boolean>`(updated_at, id) < (${Number(updatedAt)}, ${id})`),
		)
		.orderBy("updated_at", "desc")
		.orderBy("id", "desc")
		.limit(page.limit + 1)
		.execute();
	const last = rows.length > page.limit ? rows[page.limit - 1] : undefined;
	return {
		conversations: await withTotals(db, rows.slice(0, page.limit)),
		next_cursor: last ? `${last.updated_at}_${last.id}` : null,
	};
}

/** Its runs must have finished, or what they spend would be missing from the day's total. */
export function deleteConversation(database: Database, user: string, id: string): Promise<void> {
	return database.forUser(user, async (trx) => {
		if ((await getConversation(trx, user, id)).active) {
			throw new Refusal("still_stopping", "A turn of this conversation has not stopped yet. Try again shortly.");
		}
		await trx.deleteFrom("conversations").where("id", "=", id).execute();
	});
}

async function withTotals(db: Queries, rows: Row[]): Promise<Conversation[]> {
	if (rows.length === 0) return [];
	const ids = rows.map((row) => row.id);
	const totals = await db
		.selectFrom("runs")
		.select([
			"conversation_id",
			sql<number | null>`case when sum(unpriced_requests) = 0 then sum(cost_usd) end`.as("cost_usd"),
			sql<number>`sum(inexact_requests)`.as("inexact"),
			sql<number>`sum(simulated)`.as("simulated"),
			sql<number>`count(*) - count(finished_at)`.as("unfinished"),
		])
		.where("conversation_id", "in", ids)
		.groupBy("conversation_id")
		.execute();
	const byId = new Map(totals.map((total) => [total.conversation_id, total]));
	return rows.map(({ id, title, turn_count, created_at, updated_at }) => {
		const { cost_usd = 0, inexact = 0, simulated = 0, unfinished = 0 } = byId.get(id) ?? {};
		const spend = { cost_usd, exact: inexact === 0, simulated: simulated > 0 };
		return { id, title: fromJson(title), turn_count, active: unfinished > 0, ...spend, created_at, updated_at };
	});
}
