import type { Agent } from "../agents/agent.js";
import type { WrapUp } from "../agents/reply.js";
import type { Halt } from "../run/stop.js";
import type { Quote } from "./quote.js";
import { tokenBound } from "./tokens.js";

const NOTE =
	"[fanmeter] You are about to reach a limit, so this is your last turn on this task. " +
	"Call no tools. Answer now from what you have, and say what is unfinished.";
const NOTE_TOKENS = tokenBound(NOTE);

/** The worst case of the agent's next call, if its prompt grows by `moreTokens` first. */
export function nextQuote({ profile, conversation }: Agent, moreTokens: number): Quote {
	const { model, limits, providerUses: uses } = profile;
	const prompt = conversation.maxTokens + moreTokens + NOTE_TOKENS;
	if (uses === 0) return model.quote(prompt, limits.maxOutputTokens);
	const fee = Math.max(limits.maxProviderToolUsd, (model.rates(0)?.web_searches ?? 0) / 1000);
	// After each use of its own tools, the provider reads the prompt again with all their results so far.
	const withUses = (count: number): Quote => {
		const readings = (count + 1) * prompt + ((count * (count + 1)) / 2) * limits.maxProviderToolTokens;
		return model.quote(readings, limits.maxOutputTokens, count * fee);
	};
	return { ...withUses(uses), likely: withUses(1) };
}

/** Warns that a budget has cut work short: the run's, or that of an agent whose type has one. */
export function reportShortfall({ run, id, budget, payer }: Agent, quote: Quote): Halt {
	const { code, limit, owner } = budget.shortfall(quote, payer);
	const isRuns = owner === run.budget.owner;
	const amount = code === "maxUsd" ? `$${limit}` : `${limit} tokens`;
	const error = `Work was cut short, because going on could have passed ${isRuns ? "the" : "an agent's"} budget of ${amount} (${code}).`;
	run.warn(id, isRuns ? "budget-reached" : "agent-budget-reached", error, code);
	return { status: "limit", error, code };
}

export function wrapUpForTurns(agent: Agent): WrapUp {
	return wrapUp(agent, "maxTurns");
}

export function wrapUpForBudget(agent: Agent, quote: Quote): WrapUp {
	if (agent.parent) reportShortfall(agent, quote);
	return wrapUp(agent, agent.budget.shortfall(quote, agent.payer).code);
}

export function describeWrapUp(code: string): string {
	const cause = code === "maxTurns" ? "it was on its last turn" : "the budget was nearly spent";
	return `An agent was asked to answer from what it had, because ${cause} (${code}).`;
}

function wrapUp({ run, id }: Agent, code: string): WrapUp {
	run.warn(id, "wrapped-up", describeWrapUp(code), code);
	return { code, note: NOTE };
}
