import { CONTEXT_CAUSES, REBUILD_LABELS, type TraceRequest } from "@fanmeter/analysis";
import { groupBy, promptTokens, type Usage } from "@fanmeter/events";
import { formatCompact, formatCost } from "@fanmeter/metering/figures";
import { greatest, range } from "d3-array";
import type { AgentActivity } from "../run/activity.js";

const MOST_JUMPS = 5;
/** Of the largest context. */
const LEAST_JUMP = 0.01;

/** One request of an agent, as its context's chart has it. */
export interface Step {
	/** From 0 among the steps, and from 1 among the agent's requests, some of which may have no usage. */
	index: number;
	number: number;
	request: TraceRequest;
	usage: Usage;
	tokens: number;
	/** Since the step before: in all, and by cause in the order of `CONTEXT_CAUSES`. */
	growth: number;
	growths: number[];
	/** The calls whose results it was the first to carry. */
	calls: AgentActivity["toolCalls"];
	mark: "rebuild" | "compaction" | undefined;
	remark: string;
}

export function listSteps({ requests, toolCalls }: AgentActivity): Step[] {
	const calls = groupBy(toolCalls, ({ result }) => result?.first_sent_in);
	const steps: Step[] = [];
	for (const [index, request] of requests.entries()) {
		const { id, usage, rebuild, context } = request;
		const [tokens, before] = [usage ? promptTokens(usage) : 0, steps.at(-1)];
		if (!usage || tokens === 0) continue;
		const compacted = request.after_compaction || rebuild?.cause === "compacted";
		steps.push({
			index: steps.length,
			number: index + 1,
			request,
			usage,
			tokens,
			growth: tokens - (before?.tokens ?? tokens),
			growths: CONTEXT_CAUSES.map((_, at) => (context?.[at] ?? 0) - (before?.request.context?.[at] ?? 0)),
			calls: calls.get(id) ?? [],
			mark: compacted ? "compaction" : rebuild && "rebuild",
			remark: rebuild ? describeRebuild(rebuild) : compacted ? "After a compaction" : "",
		});
	}
	return steps;
}

function describeRebuild({ tokens, cause, cost_usd }: NonNullable<TraceRequest["rebuild"]>): string {
	return `Rebuilt ${formatCompact(tokens)} tokens, ${REBUILD_LABELS[cause]} (${formatCost(cost_usd ?? 0, cost_usd === null)})`;
}

/** The steps at which the context grew most, in order of time. */
export function findJumps(steps: Step[], mostTokens: number): Step[] {
	return steps
		.filter(({ growth }) => growth >= LEAST_JUMP * mostTokens)
		.sort((a, b) => b.growth - a.growth)
		.slice(0, MOST_JUMPS)
		.sort((a, b) => a.index - b.index);
}

/** At most `count` steps that stand for all, each the largest of its stretch. */
export function thinSteps(steps: Step[], count: number): Step[] {
	const size = Math.ceil(steps.length / count);
	return range(0, steps.length, size).flatMap(
		(from) => greatest(steps.slice(from, from + size), ({ tokens }) => tokens) ?? [],
	);
}
