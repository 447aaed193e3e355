import { addSpend, NO_SPEND } from "@fanmeter/events";
import { addParallelism } from "./parallelism.js";
import type { Trace } from "./types.js";

/** Several runs as one trace, in order of their start. With `numbered`, their agents keep the ids that they have. */
export function joinTraces(traces: Trace[], { numbered = traces.length < 2 } = {}): Trace {
	const parts = traces
		.toSorted(earliestFirst)
		.map((trace, index) => (numbered ? trace : numberAgents(trace, index + 1)));
	const touchings = parts.flatMap(({ touching }) => touching ?? []);
	return {
		simulated: parts.some(({ simulated }) => simulated),
		runs: parts.flatMap(({ runs }) => runs),
		agents: parts.flatMap(({ agents }) => agents),
		tool_calls: parts.flatMap(({ tool_calls }) => tool_calls),
		requests: parts.flatMap(({ requests }) => requests),
		critical_path: parts.flatMap(({ critical_path }) => critical_path),
		parallelism: parts.map(({ parallelism }) => parallelism).reduce(addParallelism, null),
		total: parts.map(({ total }) => total).reduce(addSpend, NO_SPEND),
		unattributed: parts.map(({ unattributed }) => unattributed).reduce(addSpend, NO_SPEND),
		reply: parts.at(-1)?.reply ?? null,
		warnings: parts.flatMap(({ warnings }) => warnings),
		...(parts[0]?.causes && {
			causes: parts.flatMap(({ causes }) => causes ?? []),
			delegations: parts.flatMap(({ delegations }) => delegations ?? []),
		}),
		...(touchings[0] && {
			touching: {
				glob: touchings[0].glob,
				parent_touched: touchings.some(({ parent_touched }) => parent_touched),
				calls: touchings.flatMap(({ calls }) => calls),
			},
		}),
	};
}

export function earliestFirst(a: Pick<Trace, "runs">, b: Pick<Trace, "runs">): number {
	return (a.runs[0]?.started_at ?? 0) - (b.runs[0]?.started_at ?? 0);
}

/** Agent ids are unique only within a run, so each gets its run's number. */
export function numberAgents(trace: Trace, number: number): Trace {
	const named = (id: string): string => `${number}/${id}`;
	const owned = <Item extends { agent_id: string }>(item: Item): Item => ({ ...item, agent_id: named(item.agent_id) });
	return {
		...trace,
		runs: trace.runs.map((run) => ({
			...run,
			root_id: run.root_id && named(run.root_id),
			approvals: run.approvals?.map(owned),
		})),
		agents: trace.agents.map((agent) => ({
			...agent,
			id: named(agent.id),
			parent_id: agent.parent_id && named(agent.parent_id),
			child_ids: agent.child_ids.map(named),
		})),
		tool_calls: trace.tool_calls.map(owned),
		requests: trace.requests.map(owned),
		critical_path: trace.critical_path.map(owned),
		delegations: trace.delegations?.map((one) => ({
			...one,
			parent_id: named(one.parent_id),
			agent_ids: one.agent_ids.map(named),
		})),
		touching: trace.touching && { ...trace.touching, calls: trace.touching.calls.map(owned) },
	};
}
