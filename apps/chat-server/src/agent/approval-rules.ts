import type { McpConnection } from "@fanmeter/delegation/mcp";
import type { Config } from "../settings/config.js";

type Tools = McpConnection["tools"];
type Rules = Pick<Config, "needs_approval" | "allow_unasked">;

/** A tool asks unless its server marks it read-only or `allow_unasked` names it. One in `needs_approval` always asks. */
export function markForApproval(tools: Tools, rules: Rules): Tools {
	const names = Object.keys(tools);
	const [asking, allowed] = [findNamed(names, rules, "needs_approval"), findNamed(names, rules, "allow_unasked")];
	const marked = Object.entries(tools).map(([name, tool]): [string, Tools[string]] => {
		const needsApproval = asking.has(name) || !(tool.readOnly || allowed.has(name));
		// The journal then tells the calls that may have changed something from those that did not.
		return [name, { ...tool, needsApproval, ...(tool.readOnly && { kind: "read" }) }];
	});
	return Object.fromEntries(marked);
}

/** A rule is a tool's name, or the start of one and `*`. One that fits nothing is a typo, and is refused. */
function findNamed(names: string[], rules: Rules, key: keyof Rules): Set<string> {
	const named = rules[key].flatMap((rule) => {
		const fitting = names.filter((name) => (rule.endsWith("*") ? name.startsWith(rule.slice(0, -1)) : name === rule));
		if (fitting.length > 0) return fitting;
		throw new Error(`${key} names "${rule}", which is no MCP tool. There are: ${names.join(", ") || "none"}.`);
	});
	return new Set(named);
}
