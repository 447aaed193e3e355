import type { AgentNode } from "@fanmeter/events";
import { groupBy } from "@fanmeter/events";

/** Each agent, depth first, with the branches that lead to it. */
export function withBranches<Agent extends AgentNode>(agents: Agent[]): { agent: Agent; branches: string }[] {
	const children = groupBy(agents, ({ parent_id }) => parent_id);
	const below = (parent: Agent, indent: string): { agent: Agent; branches: string }[] =>
		(children.get(parent.id) ?? []).flatMap((agent, index, { length }) => {
			const last = index === length - 1;
			return [{ agent, branches: indent + (last ? "└ " : "├ ") }, ...below(agent, indent + (last ? "· " : "│ "))];
		});
	return (children.get(null) ?? []).flatMap((agent) => [{ agent, branches: "" }, ...below(agent, "")]);
}
