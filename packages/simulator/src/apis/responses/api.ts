import { refuse } from "../../api-error.js";
import { cachedPart, type Part } from "../../billing/prefixes.js";
import { parseBody } from "../../request/body.js";
import { parseArguments, readConversation, type Turn } from "../../request/conversation.js";
import type { Api, Call, Incoming } from "../api.js";
import { gptRules, openAiErrorBody, openAiTooLong } from "../openai.js";
import { unseal } from "../signing.js";
import { checkIdentifier, checkTool } from "../tool-rules.js";
import { type Item, joinText, listTools, type ResponsesBody, responsesSchema, type Tool } from "./body.js";
import { StoredItems } from "./stored-items.js";
import { streamResponse, wholeResponse } from "./wire.js";

/** OpenAI's Responses API. */
export function createResponsesApi(): Api {
	const stored = new StoredItems();
	return {
		name: "responses",
		idPrefixes: { response: "resp_sim_", toolCall: "call_sim_" },
		read: (incoming) => read(incoming, stored),
		errorBody: openAiErrorBody,
		tooLong: openAiTooLong,
	};
}

function read({ json, headers }: Incoming, stored: StoredItems): Call {
	const body = parseBody(responsesSchema, json);
	const rules = gptRules(body.model);
	const tools = listTools(body);
	checkBody(body, tools, rules.reasons);
	const items = stored.resolve(body.input).filter(({ type }) => type !== "additional_tools");
	const turns = items.flatMap(toTurn);
	const instructions = [body.instructions, ...turns.filter(({ role }) => role === "system").map(({ text }) => text)];
	const conversation = readConversation(
		{
			system: instructions.filter(Boolean).join("\n"),
			tools: tools.map(({ name, type, description, parameters }) => ({
				name: name ?? type,
				description: description ?? "",
				inputSchema: parameters,
			})),
			turns: turns.filter(({ role }) => role !== "system"),
		},
		{ call: "function_call", result: "function_call_output" },
	);
	const style = {
		tools,
		showsSummary: Boolean(body.reasoning?.summary),
		showsEncrypted: body.include?.includes("reasoning.encrypted_content") ?? false,
		keep: (output: Item[]) => body.store !== false && stored.keep(output),
	};
	return {
		model: body.model,
		maxTokens: body.max_output_tokens ?? undefined,
		stream: body.stream,
		limits: rules,
		conversation,
		parts: [
			...tools.map((tool) => cachedPart("tool", tool)),
			cachedPart("system", body.instructions ?? ""),
			...items.map(toPart),
		],
		serviceTier: body.service_tier,
		billsCacheWrites: rules.from56,
		agentId: headers["x-codex-parent-thread-id"] || headers["x-openai-subagent"] ? headers["thread-id"] : undefined,
		whole: (result) => wholeResponse(result, style),
		frames: (result) => streamResponse(result, style),
	};
}

function checkBody({ model, temperature, reasoning }: ResponsesBody, tools: Tool[], reasons: boolean): void {
	if (reasons && reasoning?.effort !== "none" && (temperature ?? 1) !== 1)
		refuse(`Unsupported parameter: 'temperature' is not supported with ${model}.`, "unsupported_parameter");
	for (const [index, { type, name = "", parameters }] of tools.entries())
		if (type === "function" || type === "custom") checkTool(name, parameters, `tools[${index}]`);
}

function toTurn(item: Item, index: number): Turn[] {
	const where = `input[${index}]`;
	const { type, role = "user", call_id: id = "", name = "" } = item;
	if (type === "message" || type === "agent_message")
		return [{ where, role: role === "developer" ? "system" : role, text: joinText(item.content) }];
	if (type === "function_call_output" || type === "custom_tool_call_output")
		return [{ where, role: "user", results: [{ id, text: joinText(item.output) }] }];
	if (type !== "function_call" && type !== "custom_tool_call") return [];
	if (id.length === 0 || id.length > 64) refuse(`${where}.call_id: expected 1 to 64 characters`);
	checkIdentifier(name, `${where}.name`, 128);
	return [
		{ where, role: "assistant", calls: [{ id, name, input: item.input ?? parseArguments(String(item.arguments)) }] },
	];
}

/** An item's id is no part of the prompt, and Codex makes new ones for each thread. */
function toPart({ id, ...item }: Item): Part {
	if (item.type === "reasoning") {
		const unverified = `The encrypted content for item ${id} could not be verified.`;
		return cachedPart(
			"assistant",
			unseal(item.encrypted_content ?? "") ?? refuse(unverified, "invalid_encrypted_content"),
		);
	}
	if (item.content) return cachedPart(item.role ?? "user", joinText(item.content));
	if (item.output !== undefined) return cachedPart("user", `${item.call_id}${joinText(item.output)}`);
	return cachedPart("assistant", item.name ? `${item.call_id}${item.name}${item.input ?? item.arguments}` : item);
}
