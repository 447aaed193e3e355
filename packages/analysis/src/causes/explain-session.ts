import { groupBy } from "@fanmeter/events";
import type { PricedTree, Pricer } from "@fanmeter/metering";
import { readThreads, type Thread } from "../advice/replay/threads.js";
import { total } from "../advice/sums.js";
import type { CauseCost, Span } from "./types.js";

/** A call's result, from its first write to the last request that carried it. */
export interface ExplainedCall extends CauseCost {
	id: string;
	/** The request whose reply made the call, and the first that had its result. */
	request_id: string;
	first_sent_in: string;
	/** How many requests carried it. */
	requests: number;
	tool: string;
	command: string | null;
	files: string[];
}

export interface ExplainedAgent {
	agent_id: string;
	/** One for each of its records. A request's `tokens` add up to its prompt. */
	requests: { request_id: string; tokens: Record<Span["cause"], number> }[];
	/** In order. A call whose result no request carried is left out. */
	calls: ExplainedCall[];
}

/** What filled each context of one session, and what each tool call cost. */
export function explainSession(tree: PricedTree, pricer: Pricer): { agents: ExplainedAgent[] } {
	return { agents: readThreads(tree, pricer).map(explainThread) };
}

export function explainThread(thread: Thread): ExplainedAgent {
	return { agent_id: thread.agent.id, requests: stackContext(thread), calls: listCalls(thread) };
}

function stackContext({ steps, spans }: Thread): ExplainedAgent["requests"] {
	const [entering, leaving] = [groupBy(spans, ({ first }) => first), groupBy(spans, ({ end }) => end)];
	const tokens = { prefix: 0, prompt: 0, injected: 0, result: 0, reply: 0, summary: 0, other: 0 };
	return steps.map(({ record }, index) => {
		for (const span of entering.get(index) ?? []) tokens[span.cause] += span.tokens;
		for (const span of leaving.get(index) ?? []) tokens[span.cause] -= span.tokens;
		return { request_id: record.request_id, tokens: { ...tokens } };
	});
}

function listCalls({ steps, spans }: Thread): ExplainedCall[] {
	return [...groupBy(spans, ({ call }) => call)].flatMap(([call, own]) => {
		if (!call) return [];
		const [{ action, first, end }] = own;
		return {
			id: call.id,
			request_id: call.request_id,
			first_sent_in: steps[first]?.record.request_id ?? "",
			requests: end - first,
			tool: call.name,
			command: action?.program ?? null,
			files: action?.files ?? [],
			tokens: total(own, ({ tokens }) => tokens),
			cost_usd: total(own, ({ cost_usd }) => cost_usd),
		};
	});
}
