import { type RawBuilder, sql } from "kysely";
import type { Match } from "../api.js";
import { findBestTerm, foldText } from "../turn/search-text.js";
import type { Queries } from "./database.js";
import { fromJson, type RunColumns, type Tables } from "./tables.js";

const EXCERPT = { before: 24, after: 96 };
const INDEX_PAGE = 200;

export async function indexTexts(trx: Queries, texts: Tables["search_texts"][]): Promise<void> {
	const rows = texts.filter(({ text }) => text !== "").map((row) => ({ ...row, text: foldText(row.text) }));
	if (rows.length === 0) return;
	await trx
		.insertInto("search_texts")
		.values(rows)
		.onConflict((conflict) => conflict.doNothing())
		.execute();
}

/** Makes the turns of an older release searchable as this one searches. */
export async function indexStoredTurns(db: Queries): Promise<void> {
	await db.deleteFrom("search_texts").execute();
	for (let after: string | undefined = ""; after !== undefined; ) {
		const rows = await db
			.selectFrom("runs")
			.innerJoin("messages", "run_id", "id")
			.select(["run_id", "text", "reply", "outcome"])
			.where("id", ">", after)
			.orderBy("id")
			.limit(INDEX_PAGE)
			.execute();
		const texts = rows.flatMap(({ run_id, text, ...run }): Tables["search_texts"][] => [
			{ run_id, part: "prompt", text: fromJson(text) ?? "" },
			{ run_id, part: "reply", text: writtenIn(run) },
		]);
		await indexTexts(db, texts);
		after = texts.at(-1)?.run_id;
	}
}

function writtenIn({ outcome, reply }: Pick<RunColumns, "outcome" | "reply">): string {
	return fromJson(outcome)?.written ?? fromJson(reply) ?? "";
}

const holds = (term: string): RawBuilder<boolean> =>
	sql`search_texts.text like ${`%${term.replaceAll(/[!%_]/g, "!$&")}%`} escape '!'`;

const textsOf = (conversation: RawBuilder<unknown>): RawBuilder<unknown> =>
	sql`from runs join search_texts on search_texts.run_id = runs.id where runs.conversation_id = ${conversation}`;

/** For a select from `conversations`: each term is in some message or reply of it. */
export function holdsTerms(terms: string[]): RawBuilder<boolean> {
	const each = terms.map((term) => sql`exists (select 1 ${textsOf(sql`conversations.id`)} and ${holds(term)})`);
	return sql<boolean>`${sql.join(each, sql` and `)}`;
}

/** The newest of the turns that hold the most terms, and the words around one of them. */
export async function findMatch(db: Queries, conversationId: string, terms: string[]): Promise<Match | undefined> {
	const held = terms.map((term) => sql`case when ${holds(term)} then 1 else 0 end`);
	const { rows } = await sql<{ id: string; part: Tables["search_texts"]["part"] }>`
		select runs.id, part ${textsOf(sql`${conversationId}`)}
		order by ${sql.join(held, sql` + `)} desc, turn desc, part limit 1`.execute(db);
	const [found] = rows;
	if (!found) return undefined;
	const row = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.select(["turn", "text", "reply", "outcome"])
		.where("id", "=", found.id)
		.executeTakeFirst();
	if (!row) return undefined;
	const text = found.part === "prompt" ? (fromJson(row.text) ?? "") : writtenIn(row);
	return { turn: row.turn, excerpt: excerpt(text, terms) };
}

function excerpt(text: string, terms: string[]): string {
	const { start = 0, end = 0 } = findBestTerm(text, terms) ?? {};
	const from = Math.max(0, start - EXCERPT.before);
	const words = text
		.slice(from, end + EXCERPT.after)
		.replaceAll(/[\s\p{Cs}]+/gu, " ")
		.replaceAll(/\*\*|`/g, "");
	return `${from > 0 ? "…" : ""}${words.trim()}`;
}
