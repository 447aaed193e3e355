import { type Delegation, describeDelegation, type Trace } from "@fanmeter/analysis";
import { type RunActivity, sortByAgent } from "../run/activity.js";
import type { CallProps } from "../run/tool-calls.js";
import type { TreeProps } from "../run/tree-frame.js";

/** Each run's agents, with the verdicts that the trace has. */
export function listActivities(trace: Trace): RunActivity[] {
	const judge = (delegation: Delegation): Delegation & { message: string } => ({
		...delegation,
		message: describeDelegation(delegation),
	});
	return sortByAgent(trace, trace.delegations?.map(judge));
}

export function listCalls(runs: TreeProps[]): CallProps[] {
	return runs.flatMap(({ activity: { agents }, clock }) =>
		[...agents.values()].flatMap((activity) => activity.toolCalls.map((call) => ({ call, activity, clock }))),
	);
}
