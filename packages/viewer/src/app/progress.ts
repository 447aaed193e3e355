import type { Trace } from "@fanmeter/analysis";
import type { ProgressAnswer, SessionAnswer } from "./api.js";

/** A whole trace that may be behind, with the agents, the bill and the latest steps as they are now. */
export function catchUp(whole: SessionAnswer, { reading, trace: latest }: ProgressAnswer): Trace {
	const { trace } = whole;
	const sameStatuses = trace.agents.every(({ status }, at) => status === latest.agents[at]?.status);
	if (whole.reading > reading || (whole.reading === reading && sameStatuses)) return trace;
	return {
		...trace,
		...latest,
		requests: renew(trace.requests, latest.requests),
		tool_calls: renew(trace.tool_calls, latest.tool_calls),
		critical_path: trace.critical_path,
		delegations: trace.delegations,
	};
}

/** What only the whole trace says of a step, such as its cost, stays. */
function renew<Step extends { id: string }>(steps: Step[], latest: Step[]): Step[] {
	const fresh = new Map(latest.map((step) => [step.id, step]));
	const renewed = steps.map((step) => {
		const later = fresh.get(step.id);
		fresh.delete(step.id);
		return later ? { ...step, ...later } : step;
	});
	return [...renewed, ...fresh.values()];
}
