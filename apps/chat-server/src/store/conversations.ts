import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Conversation, ConversationPage, SearchQuery } from "../api.js";
import { notFound, Refusal } from "../errors.js";
import { searchTerms } from "../turn/search-text.js";
import type { Database, Queries } from "./database.js";
import { findMatch, holdsTerms } from "./search.js";
import { fromJson, type Tables } from "./tables.js";

type Row = Tables["conversations"];
type Totals = Record<
	"priced_usd" | "unpriced" | "inexact" | "estimated" | "simulated" | "unfinished" | "asking" | "holding",
	number
>;

export async function createConversation({ db }: Database, user: string): Promise<Conversation> {
	return describe(await insertConversation(db, user, randomUUID()));
}

export async function insertConversation(db: Queries, user: string, id: string): Promise<Row> {
	const now = Date.now();
	const row = { id, user_name: user, title: null, turn_count: 0, created_at: now, updated_at: now };
	await db.insertInto("conversations").values(row).execute();
	return row;
}

export function findConversation(db: Queries, user: string, id: string): Promise<Row | undefined> {
	return db
		.selectFrom("conversations")
		.selectAll()
		.where("id", "=", id)
		.where("user_name", "=", user)
		.executeTakeFirst();
}

export async function ownConversation(db: Queries, user: string, id: string): Promise<Row> {
	const row = await findConversation(db, user, id);
	if (!row) throw notFound("conversation");
	return row;
}

export async function getConversation(db: Queries, user: string, id: string): Promise<Conversation> {
	const [conversation] = await withTotals(db, [await ownConversation(db, user, id)]);
	return conversation as Conversation;
}

export async function listConversations(db: Queries, user: string, page: SearchQuery): Promise<ConversationPage> {
	const [updatedAt, id = ""] = page.cursor?.split("_") ?? [];
	const terms = searchTerms(page.q ?? "");
	const rows = await db
		.selectFrom("conversations")
		.selectAll()
		.where("user_name", "=", user)
		.$if(updatedAt !== undefined, (query) =>
			query.where(sql<boolean>`(updated_at, id) < (${Number(updatedAt)}, ${id})`),
		)
		.$if(terms.length > 0, (query) => query.where(holdsTerms(terms)))
		.orderBy("updated_at", "desc")
		.orderBy("id", "desc")
		.limit(page.limit + 1)
		.execute();
	const last = rows.length > page.limit ? rows[page.limit - 1] : undefined;
	const conversations = await withTotals(db, rows.slice(0, page.limit));
	if (terms.length > 0) for (const found of conversations) found.match = await findMatch(db, found.id, terms);
	return { conversations, next_cursor: last ? `${last.updated_at}_${last.id}` : null };
}

/** Changes whenever a listing of the user's conversations or turns would, apart from a running turn's figures. */
export async function readRevision(db: Queries, user: string): Promise<string> {
	const { rows } = await sql<Record<string, number | null>>`
		select * from
			(select count(*) as listed, max(updated_at) as used from conversations where user_name = ${user}) as list,
			(select count(*) as open, count(started_at) as begun, sum(holds_budget) as holding,
				sum(length(approvals)) as asking
				from runs where user_name = ${user} and finished_at is null) as work`.execute(db);
	return Object.values(rows[0] ?? {}).join("-");
}

/** Its runs must have finished, or what they spend would be missing from the day's total. */
export async function deleteConversation(database: Database, user: string, id: string): Promise<void> {
	await database.forUser(user, async (trx) => {
		if ((await getConversation(trx, user, id)).active) {
			throw new Refusal("still_stopping", "A turn of this conversation has not stopped yet. Try again shortly.");
		}
		await trx.deleteFrom("conversations").where("id", "=", id).execute();
		await trx.insertInto("deleted_conversations").values({ id }).execute();
	});
	await database.eraseDeleted();
}

export async function wasDeleted(db: Queries, id: string): Promise<boolean> {
	const found = await db.selectFrom("deleted_conversations").select("id").where("id", "=", id).executeTakeFirst();
	return found !== undefined;
}

async function withTotals(db: Queries, rows: Row[]): Promise<Conversation[]> {
	if (rows.length === 0) return [];
	const ids = rows.map((row) => row.id);
	const totals = await db
		.selectFrom("runs")
		.select([
			"conversation_id",
			sql<number>`sum(cost_usd)`.as("priced_usd"),
			sql<number>`sum(unpriced_requests)`.as("unpriced"),
			sql<number>`sum(inexact_requests)`.as("inexact"),
			sql<number>`sum(estimated_requests)`.as("estimated"),
			sql<number>`sum(simulated)`.as("simulated"),
			sql<number>`count(*) - count(finished_at)`.as("unfinished"),
			sql<number>`count(approvals)`.as("asking"),
			sql<number>`count(case when status = 'running' and holds_budget = 1 then 1 end)`.as("holding"),
		])
		.where("conversation_id", "in", ids)
		.groupBy("conversation_id")
		.execute();
	const byId = new Map(totals.map((total) => [total.conversation_id, total]));
	return rows.map((row) => describe(row, byId.get(row.id)));
}

function describe({ id, title, turn_count, created_at, updated_at }: Row, totals: Partial<Totals> = {}): Conversation {
	const {
		priced_usd = 0,
		unpriced = 0,
		inexact = 0,
		estimated = 0,
		simulated = 0,
		unfinished = 0,
		asking = 0,
		holding = 0,
	} = totals;
	const state = { active: unfinished > 0, needs_approval: asking > 0, holds_budget: holding > 0 };
	const cost_usd = unpriced > 0 ? null : priced_usd;
	const spend = { cost_usd, priced_usd, exact: inexact === 0, estimated: estimated > 0, simulated: simulated > 0 };
	return { id, title: fromJson(title), turn_count, ...state, ...spend, created_at, updated_at };
}
