import type { Accepted } from "../api.js";
import { readStanding } from "../store/budget.js";
import { ownConversation } from "../store/conversations.js";
import { type Brief, fromPreamble, readHistory } from "../store/history.js";
import type { Message } from "../store/messages.js";
import type { WorkerParts } from "./worker.js";

/** Stores a message, unless its sender has too many runs or too little of the day's budget left to answer it. */
export async function admit(message: Message, parts: WorkerParts): Promise<Accepted> {
	const { store, agent, config } = parts;
	const budget = agent.budgetFor(message.user);
	const { left } = await readStanding(store.db, message.user, budget);
	// With a whole run's cap left, the day cannot be what stops it.
	const isLow = left.usd < budget.run.usd || (agent.unpriced.length > 0 && left.tokens < budget.run.tokens);
	const least = isLow ? await agent.leastCost(await foreseeBrief(message, parts)) : { usd: 0, tokens: 0 };
	return store.write.acceptMessage(message, { budget, least, maxUnfinishedRuns: config.server.runs_per_user });
}

async function foreseeBrief(message: Message, { store: { db }, config }: WorkerParts): Promise<Brief> {
	const { user, conversationId, text: prompt, preamble, retryOf = null } = message;
	if (conversationId === undefined) return { prompt, ...fromPreamble(preamble) };
	const { id, turn_count } = await ownConversation(db, user, conversationId);
	const place = { conversation_id: id, turn: turn_count + 1, retry_of: retryOf };
	return { prompt, ...(await readHistory(db, place, config.server.max_history_chars)) };
}
