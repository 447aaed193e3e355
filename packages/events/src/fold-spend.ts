import { addSpend, NO_SPEND, toSpend } from "./spend.js";
import type { AgentNode, RequestNode, RunTree } from "./tree.js";

/** Copies the agents, each with its children, its latest text and what it and its subtree spent. */
export function bill(spawned: Iterable<AgentNode>, requests: RequestNode[]): Pick<RunTree, "agents" | "total"> {
	const agents = Array.from(spawned, (agent): AgentNode => ({ ...agent, child_ids: [] }));
	const byId = new Map(agents.map((agent) => [agent.id, agent]));
	const findParent = ({ parent_id }: AgentNode): AgentNode | undefined =>
		parent_id === null ? undefined : byId.get(parent_id);
	let total = NO_SPEND;
	for (const request of requests) {
		const agent = byId.get(request.agent_id);
		if (agent) agent.text = request.text;
		const spend = request.record ? toSpend(request.record, request.cost_usd) : { ...NO_SPEND, exact: request.exact };
		total = addSpend(total, spend);
		if (agent) agent.own = addSpend(agent.own, spend);
	}
	for (const agent of agents) findParent(agent)?.child_ids.push(agent.id);
	// Children are spawned after their parents, so going backwards completes each subtree before it is passed up.
	for (const agent of agents.toReversed()) {
		agent.subtree = addSpend(agent.subtree, agent.own);
		const parent = findParent(agent);
		if (parent) parent.subtree = addSpend(parent.subtree, agent.subtree);
	}
	return { agents, total };
}
