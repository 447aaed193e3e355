import { type AgentNode, groupBy, type RequestRecord, type RunTree, type ToolCallNode } from "@fanmeter/events";
import { chargedRates, type Pricer, priceRun, type Rates } from "@fanmeter/metering";

export interface PricedRequest {
	id: string;
	record: RequestRecord;
	endedAt: number | null;
	/** The rates at which it comes to its part of the run's bill. Null when it has no price. */
	rates: Rates | null;
}

/** A subagent with all that it did, in order. */
export interface Subagent {
	node: AgentNode;
	requests: PricedRequest[];
	calls: ToolCallNode[];
}

/** The agents that work was handed to. A client's own upkeep says nothing of what delegating costs. */
export function listSubagents(run: RunTree, pricer: Pricer): Subagent[] {
	const delegated = run.agents.filter(isDelegated);
	if (delegated.length === 0) return [];
	const charges = new Map(priceRun(run, pricer).charges.map((charge) => [charge.record, charge]));
	const requests = groupBy(run.requests, (request) => request.agent_id);
	const calls = groupBy(run.tool_calls, (call) => call.agent_id);
	return delegated.map((node) => ({
		node,
		requests: (requests.get(node.id) ?? []).flatMap(({ id, record, status, ended_at }) => {
			const charge = charges.get(record);
			return record && charge && status === "finished"
				? { id, record, endedAt: ended_at, rates: chargedRates(charge, pricer) }
				: [];
		}),
		calls: calls.get(node.id) ?? [],
	}));
}

/** Events stored by release 0.1.0 state no origin, and know upkeep by these types. */
const UPKEEP_TYPES = new Set(["warmup", "compact", "prompt_suggestion", "side_question"]);

function isDelegated({ depth, origin, agent_type, tool_call_id }: AgentNode): boolean {
	return depth > 0 && origin !== "upkeep" && (tool_call_id !== null || !UPKEEP_TYPES.has(agent_type));
}
