import type { ContentPart } from "@fanmeter/events";
import { asRow, asRows, asText, type Row } from "../lines/json.js";

export const UNKNOWN_TYPE = "unknown";

export function textOf(content: unknown): string {
	if (typeof content === "string") return content;
	return asRows(content)
		.flatMap((block) => asText(block.text) ?? [])
		.join("\n");
}

export function partsOf(blocks: Row[]): ContentPart[] {
	return blocks.flatMap((block): ContentPart[] => {
		const id = asText(block.id);
		if (block.type === "text") return [{ type: "text", text: asText(block.text) ?? "" }];
		if (block.type === "thinking") return [{ type: "reasoning", text: asText(block.thinking) ?? "" }];
		if (block.type !== "tool_use" || id === null) return [];
		return [{ type: "tool_call", tool_call_id: id, name: asText(block.name) ?? "", input: block.input ?? {} }];
	});
}

/** `TaskCreate` and its kin keep a to-do list, and spawn nothing. */
export function isSpawnTool(name: unknown): boolean {
	return name === "Agent" || name === "Task";
}

export function readSpawn(input: unknown): { agentType: string; goal: string } {
	const { subagent_type: agentType, prompt } = asRow(input);
	return { agentType: asText(agentType) ?? "general-purpose", goal: asText(prompt) ?? "" };
}
