import { adviseSession, describeDelegation, joinTraces, REBUILD_LABELS, type Trace } from "@fanmeter/analysis";
import { type Bucket, meter, type PricedTree, type Pricer, subtotalOf } from "@fanmeter/metering";
import type { SessionAnswer } from "@fanmeter/viewer/app";

export interface TracedRun {
	trace: Trace;
	priced: PricedTree;
}

/** A session's runs as one trace, with the verdict on each delegation and the cause of each rebuild. */
export function judgeRuns(runs: TracedRun[], pricer: Pricer): Omit<SessionAnswer, "live"> {
	const whole = joinTraces(runs.map(({ trace }) => trace));
	const judged = runs.map(({ trace, priced }) => {
		// Joining runs renames their agents, and keeps their order.
		const renamed = whole.agents.filter(({ run_id }) => run_id === trace.runs[0]?.run_id);
		const ids = new Map(trace.agents.map(({ id }, index) => [id, renamed[index]?.id]));
		const { delegations, rebuilds } = adviseSession(priced, pricer);
		return {
			delegations: delegations.map((one) => ({
				...one,
				agent_ids: one.agent_ids.map((id) => ids.get(id) ?? id),
				message: describeDelegation(one),
			})),
			rebuilds: rebuilds.map((one) => ({ ...one, why: REBUILD_LABELS[one.cause] })),
		};
	});
	return {
		trace: whole,
		subagentSpend: meter(runs.map(({ priced }) => subtotalOf(priced))).by_thread.subagent as Bucket,
		delegations: judged.flatMap(({ delegations }) => delegations),
		rebuilds: judged.flatMap(({ rebuilds }) => rebuilds),
	};
}
