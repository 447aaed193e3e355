import type { Agent } from "../agents/agent.js";
import { tokenBound } from "../agents/conversation.js";
import type { Reply } from "../agents/reply.js";
import type { Halt } from "../run/stop.js";
import { attempt } from "./attempt.js";
import type { Quote } from "./budget.js";
import { backoffMs } from "./failure.js";

const WRAP_UP =
	"[fanmeter] You are about to reach a limit, so this is your last turn. " +
	"Call no tools. Answer now from what you have, and say what is unfinished.";

/** Gets an agent's next reply, through the tree's queue and budget, and through as many retries as it takes. */
export async function callModel(agent: Agent, isLastTurn: boolean): Promise<Reply | Halt> {
	const { run, conversation, profile } = agent;
	const { gate, stop } = run;
	const { maxRetries, firstRetrySeconds, maxOutputTokens } = run.settings.limits;
	const quote = (): Quote => nextQuote(agent, 0);
	for (let retries = 0; ; retries++) {
		const isUnderway = conversation.hasReplies || retries > 0;
		const reservation = await gate.enter({ quote, isRoot: !agent.parent, isUnderway });
		if (reservation === "stopped") return stop.reason as Halt;
		if (reservation === "refused") return { status: "limit", error: reportShortfall(agent, quote()) };
		const wrapsUp = isLastTurn || (reservation.isLast && conversation.hasReplies);
		if (wrapsUp) warnOfWrapUp(agent, isLastTurn);
		const ending = await attempt(agent, reservation, wrapsUp ? WRAP_UP : undefined).finally(() =>
			gate.leave(reservation),
		);
		if ("content" in ending) {
			if (ending.stopReason === "length" && reservation.outputCap < maxOutputTokens) reportShortfall(agent, quote());
			return ending;
		}
		if (stop.reason) return stop.reason;
		const waitMs = backoffMs(ending, retries, firstRetrySeconds * 1000);
		const hasTime = performance.now() + waitMs < run.deadline;
		if (ending.throttled && hasTime) gate.coolDown(waitMs);
		if (!ending.retryable || retries >= maxRetries || !hasTime) {
			const attempts = retries > 0 ? ` ${retries + 1} times` : "";
			return { status: "failed", error: `The call to ${profile.model.id} failed${attempts}: ${ending.message}` };
		}
		if (!ending.throttled) await stop.sleep(waitMs);
	}
}

/** The worst case of the agent's next call, if its prompt grows by `moreTokens` first. */
export function nextQuote({ profile, conversation }: Agent, moreTokens: number): Quote {
	return profile.model.quote(conversation.maxTokens + moreTokens + tokenBound(WRAP_UP));
}

export function reportShortfall({ run, id, parent }: Agent, quote: Quote): string {
	const name = run.budget.shortfall(quote, !parent);
	const { maxUsd, maxTokens } = run.settings.limits;
	const limit = name === "maxUsd" ? `$${maxUsd}` : `${maxTokens} tokens`;
	const message = `Work was cut short, because going on could have passed the budget of ${limit} (${name}).`;
	run.warn(id, "budget-reached", message);
	return message;
}

function warnOfWrapUp({ run, id }: Agent, isLastTurn: boolean): void {
	const cause = isLastTurn ? "it was on its last turn (maxTurns)" : "the budget was nearly spent";
	run.warn(id, "wrapped-up", `An agent was asked to answer from what it had, because ${cause}.`);
}
