import { refuse } from "../../api-error.js";
import { checkIdentifier, checkTool, findRepeat } from "../tool-rules.js";
import type { Block, MessageBody } from "./body.js";
import type { ClaudeRules } from "./models.js";

export function checkBody(body: MessageBody, rules: ClaudeRules): void {
	checkSettings(body, rules);
	for (const [index, tool] of body.tools.entries()) checkTool(tool.name, tool.input_schema, `tools.${index}`);
	if (findRepeat(body.tools.map(({ name }) => name))) refuse("tools: Tool names must be unique.");
	// An empty system prompt is no prompt.
	if (body.system.length > 1 || body.system[0]?.text) checkBlocks(body.system, "system");
	for (const [index, { role, content }] of body.messages.entries()) {
		if (content.length === 0 && role !== "system") refuse(`messages.${index}: messages must have non-empty content`);
		checkBlocks(content, `messages.${index}`);
	}
	const calls = body.messages.flatMap(({ content }) => content.filter(({ type }) => type === "tool_use"));
	const repeat = findRepeat(calls.map(({ id = "" }) => id));
	if (repeat) refuse(`messages: tool_use ids must be unique, and ${repeat} is not`);
}

function checkSettings(body: MessageBody, rules: ClaudeRules): void {
	const { model, tool_choice, temperature = 1, thinking, max_tokens, messages } = body;
	const hasBudget = thinking?.type === "enabled";
	if ((tool_choice?.type === "any" || tool_choice?.type === "tool") && (rules.refusesForcedTool || hasBudget))
		refuse(`tool_choice: ${model} does not support a forced tool choice${hasBudget ? " with thinking enabled" : ""}.`);
	if (temperature !== 1 && (rules.refusesTemperature || hasBudget))
		refuse(`temperature: ${model} takes only the default${hasBudget ? " with thinking enabled" : ""}.`);
	if (hasBudget && (thinking.budget_tokens ?? Infinity) >= max_tokens)
		refuse("max_tokens must be greater than thinking.budget_tokens");
	if (rules.refusesPrefill && messages.at(-1)?.role === "assistant")
		refuse(`${model} does not support assistant message prefill. The conversation must end with a user message.`);
}

function checkBlocks(blocks: Block[], where: string): void {
	let hasText = false;
	for (const [index, { type, text, id = "" }] of blocks.entries()) {
		if (type === "text" && !text) refuse(`${where}: text content blocks must be non-empty`);
		if (type === "text" && !text?.trim()) refuse(`${where}: text content blocks must contain non-whitespace text`);
		if (type === "tool_use") checkIdentifier(id, `${where}.content.${index}.tool_use.id`, 256);
		if (type === "tool_result" && hasText) refuse(`${where}: text may only come after the tool_result blocks`);
		hasText ||= type === "text";
	}
}
