import { type RawBuilder, sql } from "kysely";
import type { Match } from "../api.js";
import type { Queries } from "./database.js";
import { fromJson, type Tables } from "./tables.js";

const MOST_WORDS = 10;
const EXCERPT = { before: 24, length: 120 };
const INDEX_PAGE = 200;

/**
 * Text as it is searched: without case, accents or what a text column cannot hold. Neither database folds more than
 * ASCII unless it is set up to, so it is done here.
 */
function fold(text: string): string {
	return text
		.normalize("NFKD")
		.toLowerCase()
		.replaceAll("ς", "σ")
		.replaceAll(/[\u0300-\u036f]|[\0\p{Cs}]/gu, "")
		.normalize("NFC");
}

export function searchWords(query: string): string[] {
	return (fold(query).match(/\S+/g) ?? []).slice(0, MOST_WORDS);
}

export async function indexTexts(trx: Queries, texts: Tables["search_texts"][]): Promise<void> {
	const rows = texts.filter(({ text }) => text !== "").map((row) => ({ ...row, text: fold(row.text) }));
	if (rows.length === 0) return;
	await trx
		.insertInto("search_texts")
		.values(rows)
		.onConflict((conflict) => conflict.doNothing())
		.execute();
}

/** Makes the turns of an older release searchable. */
export async function indexStoredTurns(db: Queries): Promise<void> {
	for (let after: string | undefined = ""; after !== undefined; ) {
		const rows = await db
			.selectFrom("runs")
			.innerJoin("messages", "run_id", "id")
			.select(["run_id", "text", "reply"])
			.where("id", ">", after)
			.orderBy("id")
			.limit(INDEX_PAGE)
			.execute();
		const texts = rows.flatMap(({ run_id, text, reply }): Tables["search_texts"][] => [
			{ run_id, part: "prompt", text: fromJson(text) ?? "" },
			{ run_id, part: "reply", text: fromJson(reply) ?? "" },
		]);
		await indexTexts(db, texts);
		after = texts.at(-1)?.run_id;
	}
}

function turnsHolding(conversation: RawBuilder<unknown>, word: string): RawBuilder<unknown> {
	const pattern = `%${word.replaceAll(/[!%_]/g, "!$&")}%`;
	return sql`from runs join search_texts on search_texts.run_id = runs.id
		where runs.conversation_id = ${conversation} and search_texts.text like ${pattern} escape '!'`;
}

/** For a select from `conversations`: each word is in some message or reply of it. */
export function holdsWords(words: string[]): RawBuilder<boolean> {
	const each = words.map((word) => sql`exists (select 1 ${turnsHolding(sql`conversations.id`, word)})`);
	return sql<boolean>`${sql.join(each, sql` and `)}`;
}

/** The newest turn that holds a word, and the words around it. */
export async function findMatch(db: Queries, conversationId: string, word: string): Promise<Match | undefined> {
	const { rows } = await sql<{ id: string; part: Tables["search_texts"]["part"] }>`
		select runs.id, part ${turnsHolding(sql`${conversationId}`, word)} order by turn desc, part limit 1`.execute(db);
	const [found] = rows;
	if (!found) return undefined;
	const row = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.select(["turn", "text", "reply", "outcome"])
		.where("id", "=", found.id)
		.executeTakeFirst();
	if (!row) return undefined;
	const text = found.part === "prompt" ? fromJson(row.text) : (fromJson(row.outcome)?.written ?? fromJson(row.reply));
	return { turn: row.turn, excerpt: excerpt(text ?? "", word) };
}

function excerpt(text: string, word: string): string {
	// Folding changes a text's length, so the place is found as the longest start that does not yet hold the word.
	let [low, high] = [0, text.length];
	while (low < high) {
		const middle = Math.ceil((low + high) / 2);
		if (fold(text.slice(0, middle)).includes(word)) high = middle - 1;
		else low = middle;
	}
	const from = Math.max(0, low + 1 - word.length - EXCERPT.before);
	const words = text.slice(from, from + word.length + EXCERPT.length).replaceAll(/[\s\p{Cs}]+/gu, " ");
	return `${from > 0 ? "…" : ""}${words.trim()}`;
}
