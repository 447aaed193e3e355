import { randomUUID } from "node:crypto";
import type { ChatMessage } from "@fanmeter/events";
import { Refusal } from "../errors.js";
import { createConversation, ownConversation } from "./conversations.js";
import type { Database, Queries } from "./database.js";
import { nextMidnight, spendToday } from "./spend.js";
import { fromJson, type Preamble, type RunColumns, type RunRow, toJson } from "./tables.js";

const TITLE_CHARS = 80;
const HISTORY_TURNS = 100;

export interface Message {
	user: string;
	/** Without one, the message starts a conversation. */
	conversationId?: string;
	text: string;
	preamble?: Preamble;
	idempotencyKey?: string;
}

export interface Terms {
	dailyBudgetUsd: number;
	maxUnfinishedRuns: number;
	simulated: boolean;
}

/** Stores a message as the next turn of its conversation. */
export function acceptMessage(
	database: Database,
	message: Message,
	terms: Terms,
): Promise<{ runId: string; conversationId: string }> {
	const { user, conversationId, text, preamble } = message;
	return database.forUser(user, async (trx) => {
		const conversation = await (conversationId === undefined
			? createConversation(trx, user)
			: ownConversation(trx, user, conversationId));
		const earlier = await runForKey(trx, conversation.id, message);
		if (earlier !== undefined) return { runId: earlier, conversationId: conversation.id };
		await checkRoom(trx, user, terms);
		const run = queuedRun(message, conversation.id, conversation.turn_count + 1, terms);
		await trx.insertInto("runs").values(run).execute();
		await trx
			.insertInto("messages")
			.values({ run_id: run.id, text: toJson(text), preamble: preamble ? toJson(preamble) : null })
			.execute();
		await trx
			.updateTable("conversations")
			.set({ turn_count: run.turn, updated_at: run.created_at, title: conversation.title ?? toJson(titleOf(text)) })
			.where("id", "=", conversation.id)
			.execute();
		return { runId: run.id, conversationId: conversation.id };
	});
}

/** What the model is told for a turn. Of the turns before, it gets the newest answered ones that fit in `maxChars`. */
export async function briefOf(db: Queries, run: RunRow, maxChars: number): Promise<Preamble & { prompt: string }> {
	const rows = await db
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.select(["text", "preamble", "reply"])
		.where("conversation_id", "=", run.conversation_id)
		.where("turn", "<=", run.turn)
		.where((row) => row.or([row("turn", "=", run.turn), row("status", "in", ["completed", "limit"])]))
		.orderBy("turn", "desc")
		.limit(HISTORY_TURNS + 1)
		.execute();
	const preamble = fromJson(rows.at(-1)?.preamble ?? null);
	const [current, ...earlier] = rows.map((row) => ({ text: fromJson(row.text) ?? "", reply: fromJson(row.reply) }));
	const history: ChatMessage[] = [];
	let room = maxChars;
	for (const { text, reply } of earlier) {
		if (!reply) continue;
		room -= text.length + reply.length;
		if (room < 0) break;
		history.unshift({ role: "user", text }, { role: "assistant", text: reply });
	}
	if (preamble && room >= 0) history.unshift(...preamble.history);
	return { prompt: current?.text ?? "", instructions: preamble?.instructions ?? "", history };
}

async function runForKey(trx: Queries, conversationId: string, message: Message): Promise<string | undefined> {
	if (message.idempotencyKey === undefined) return undefined;
	const earlier = await trx
		.selectFrom("runs")
		.innerJoin("messages", "run_id", "id")
		.select(["id", "text"])
		.where("conversation_id", "=", conversationId)
		.where("idempotency_key", "=", message.idempotencyKey)
		.executeTakeFirst();
	if (earlier && fromJson(earlier.text) !== message.text) {
		throw new Refusal("key_reused", "This Idempotency-Key came with another text before. Use a new key.");
	}
	return earlier?.id;
}

async function checkRoom(trx: Queries, user: string, terms: Terms): Promise<void> {
	const { dailyBudgetUsd, maxUnfinishedRuns } = terms;
	if ((await spendToday(trx, user, terms)).spentUsd >= dailyBudgetUsd) {
		throw new Refusal("budget_spent", `Your daily budget of $${dailyBudgetUsd} is spent. It resets at midnight UTC.`, {
			retryAfterSeconds: (nextMidnight(Date.now()) - Date.now()) / 1000,
		});
	}
	const { unfinished } = await trx
		.selectFrom("runs")
		.select(({ fn }) => fn.countAll<number>().as("unfinished"))
		.where("user_name", "=", user)
		.where("finished_at", "is", null)
		.executeTakeFirstOrThrow();
	if (unfinished >= maxUnfinishedRuns) {
		const message = `You may have ${maxUnfinishedRuns} runs queued or running at once. Wait for one, or stop one.`;
		throw new Refusal("too_many_runs", message, { retryAfterSeconds: 5 });
	}
}

function queuedRun(message: Message, conversationId: string, turn: number, { simulated }: Terms): RunColumns {
	return {
		id: randomUUID(),
		conversation_id: conversationId,
		user_name: message.user,
		turn,
		idempotency_key: message.idempotencyKey ?? null,
		status: "queued",
		epoch: 0,
		attempts: 0,
		allowance_usd: 0,
		cancel_requested: 0,
		simulated: simulated ? 1 : 0,
		settled_seq: 0,
		agents: 0,
		cost_usd: 0,
		unpriced_requests: 0,
		inexact_requests: 0,
		created_at: Date.now(),
		started_at: null,
		finished_at: null,
		reply: null,
		error: null,
	};
}

function titleOf(text: string): string {
	const [firstLine = ""] = text.trim().split(/[\r\n]/, 1);
	const characters = [...firstLine.slice(0, 4 * TITLE_CHARS)];
	return characters.length > TITLE_CHARS ? `${characters.slice(0, TITLE_CHARS - 1).join("")}…` : firstLine;
}
