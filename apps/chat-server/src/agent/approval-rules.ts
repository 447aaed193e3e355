import type { McpConnection } from "@fanmeter/delegation/mcp";

type Tools = McpConnection["tools"];

/** A rule is a tool's name, or the start of one and `*`. One that fits nothing is refused: a typo would let a tool run unasked. */
export function markForApproval(tools: Tools, rules: string[]): Tools {
	const names = Object.keys(tools);
	const marked = { ...tools };
	for (const rule of rules) {
		const fitting = Object.entries(tools).filter(([name]) =>
			rule.endsWith("*") ? name.startsWith(rule.slice(0, -1)) : name === rule,
		);
		if (fitting.length === 0) {
			throw new Error(
				`needs_approval names "${rule}", which is no MCP tool. There are: ${names.join(", ") || "none"}.`,
			);
		}
		for (const [name, tool] of fitting) marked[name] = { ...tool, needsApproval: true };
	}
	return marked;
}
