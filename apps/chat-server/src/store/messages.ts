import { createHash, randomUUID } from "node:crypto";
import type { Accepted } from "../api.js";
import { Refusal } from "../errors.js";
import { type Budget, checkBudget, readStanding } from "./budget.js";
import { findConversation, insertConversation, ownConversation, wasDeleted } from "./conversations.js";
import type { Database, Queries } from "./database.js";
import { indexTexts } from "./search.js";
import type { Amount } from "./spend.js";
import { fromJson, NO_SUMMARY, type Preamble, type RunColumns, type Tables, toJson } from "./tables.js";

const TITLE_CHARS = 80;

export interface Message {
	user: string;
	/** Without one, the message starts a conversation. */
	conversationId?: string;
	text: string;
	preamble?: Preamble;
	idempotencyKey?: string;
	/** The run that this one is another try at. */
	retryOf?: string;
}

export interface Terms {
	budget: Budget;
	/** What the shortest useful reply may cost. */
	least: Amount;
	maxUnfinishedRuns: number;
}

/** Stores a message as the next turn of its conversation. A refused one leaves nothing behind. */
export function acceptMessage(database: Database, message: Message, terms: Terms): Promise<Accepted> {
	const { user, text, preamble } = message;
	return database.forUser(user, async (trx) => {
		const conversation = await conversationFor(trx, message);
		const earlier = await runForKey(trx, conversation.id, message);
		if (earlier !== undefined) return { run_id: earlier, conversation_id: conversation.id };
		checkBudget(await readStanding(trx, user, terms.budget), terms.budget, terms.least);
		await checkRoom(trx, user, terms);
		const run = queuedRun(message, conversation, terms.budget);
		await trx.insertInto("runs").values(run).execute();
		await trx
			.insertInto("messages")
			.values({ run_id: run.id, text: toJson(text), preamble: preamble ? toJson(preamble) : null })
			.execute();
		await indexTexts(trx, [{ run_id: run.id, part: "prompt", text }]);
		await trx
			.updateTable("conversations")
			.set({ turn_count: run.turn, updated_at: run.created_at, title: conversation.title ?? toJson(makeTitle(text)) })
			.where("id", "=", conversation.id)
			.execute();
		return { run_id: run.id, conversation_id: conversation.id };
	});
}

async function conversationFor(trx: Queries, message: Message): Promise<Tables["conversations"]> {
	const { user, conversationId, idempotencyKey } = message;
	if (conversationId !== undefined) return ownConversation(trx, user, conversationId);
	if (idempotencyKey === undefined) return insertConversation(trx, user, randomUUID());
	// The key names the conversation, so a first message that is sent again finds the one that it started.
	const id = createHash("sha256")
		.update(JSON.stringify([user, idempotencyKey]))
		.digest("hex")
		.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
	if (await wasDeleted(trx, id)) {
		throw new Refusal("deleted", "This message started a conversation that was since deleted. Use a new key.");
	}
	return (await findConversation(trx, user, id)) ?? insertConversation(trx, user, id);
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

async function checkRoom(trx: Queries, user: string, { maxUnfinishedRuns }: Terms): Promise<void> {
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

function queuedRun(message: Message, conversation: Tables["conversations"], { simulated }: Budget): RunColumns {
	return {
		...NO_SUMMARY,
		id: randomUUID(),
		conversation_id: conversation.id,
		user_name: message.user,
		turn: conversation.turn_count + 1,
		idempotency_key: message.idempotencyKey ?? null,
		retry_of: message.retryOf ?? null,
		epoch: 0,
		attempts: 0,
		allowance_usd: 0,
		allowance_tokens: null,
		cancel_requested: 0,
		stopped_agents: null,
		parked: 0,
		holds_budget: 1,
		simulated: simulated ? 1 : 0,
		created_at: Date.now(),
		started_at: null,
	};
}

function makeTitle(text: string): string {
	const [firstLine = ""] = text.trim().split(/[\r\n]/, 1);
	const characters = [...firstLine.slice(0, 4 * TITLE_CHARS)];
	return characters.length > TITLE_CHARS ? `${characters.slice(0, TITLE_CHARS - 1).join("")}…` : firstLine;
}
