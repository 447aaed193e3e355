import type { Tool } from "@fanmeter/delegation";

/**
 * An ordinary result follows a call id that no other run has, so it is never read from another run's cache. A preloaded
 * one has no such id, and an arm would get its files at a tenth of the price if an earlier run had read the same bytes.
 */
export function markPreloads(tools: Record<string, Tool>): Record<string, Tool> {
	return Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, withMark(tool)]));
}

function withMark(tool: Tool): Tool {
	return {
		...tool,
		async execute(input, context) {
			const output = await tool.execute(input, context);
			if (!context.toolCallId.startsWith("preload_")) return output;
			return `[${context.runId.slice(0, 8)}]\n${typeof output === "string" ? output : JSON.stringify(output)}`;
		},
	};
}
