import { refuse } from "../../api-error.js";
import { cachedPart } from "../../billing/prefixes.js";
import { parseBody } from "../../request/body.js";
import { parseArguments, readConversation } from "../../request/conversation.js";
import type { Api, Call, Incoming } from "../api.js";
import { checkThoughtSignatures, GEMINI_LIMITS, googleErrorBody, googleTooLong, type SignedTurn } from "../google.js";
import { type GptRules, gptRules, openAiErrorBody, openAiTooLong } from "../openai.js";
import { checkTool } from "../tool-rules.js";
import { type ChatBody, chatSchema, joinText, type Message } from "./body.js";
import { streamCompletion, wholeCompletion } from "./wire.js";

/** About the 4,096 tokens that Ollama keeps by default. */
const KEPT_CHARACTERS = 14_000;

/** Chat completions, as OpenAI and the endpoints that copy it serve it. */
export const chatApi: Api = {
	name: "chat",
	idPrefixes: { response: "chatcmpl-sim_", toolCall: "call_sim_" },
	read: (incoming) => read(incoming, false),
	errorBody: openAiErrorBody,
	tooLong: openAiTooLong,
};

/** Gemini's copy of it, which signs calls and wraps its errors in an array. */
export const geminiChatApi: Api = {
	...chatApi,
	read: (incoming) => read(incoming, true),
	errorBody: (error) => [googleErrorBody(error)],
	tooLong: googleTooLong,
};

function read({ json, quirks }: Incoming, isGemini: boolean): Call {
	const body = parseBody(chatSchema, json);
	const rules = gptRules(body.model);
	checkBody(body, rules);
	const replayed = body.messages.findIndex((message) => message.reasoning_content);
	if (replayed >= 0 && quirks.has("refuses-reasoning-content"))
		refuse(`messages[${replayed}]: property 'reasoning_content' is unsupported`);
	const messages = quirks.has("cuts-prompt") ? body.messages.map(keepEnd) : body.messages;
	const turns = messages.map(toTurn);
	if (isGemini) checkThoughtSignatures(body.model, turns);
	const conversation = readConversation(
		{
			system: turns.flatMap(({ role, text }) => (role === "system" ? text : [])).join("\n"),
			tools: body.tools.map(({ function: { name, description, parameters } }) => ({
				name,
				description,
				inputSchema: parameters,
			})),
			turns: turns.filter(({ role }) => role !== "system"),
		},
		{ call: "tool call", result: "tool message" },
	);
	const style = { isGemini, showsReasoning: !isGemini && !rules.reasons };
	return {
		model: body.model,
		maxTokens: body.max_completion_tokens ?? body.max_tokens ?? undefined,
		stream: body.stream,
		limits: isGemini ? GEMINI_LIMITS : rules,
		conversation,
		parts: [
			...body.tools.map((tool) => cachedPart("tool", tool.function)),
			...messages.map((message) => cachedPart(message.role, billedText(message))),
		],
		serviceTier: body.service_tier,
		billsCacheWrites: rules.from56,
		whole: (result) => wholeCompletion(result, style),
		frames: (result) => streamCompletion(result, style, body.stream_options?.include_usage ?? false),
	};
}

function checkBody({ model, tools, max_tokens, reasoning_effort }: ChatBody, { reasons, from56 }: GptRules): void {
	for (const [index, tool] of tools.entries())
		checkTool(tool.function.name, tool.function.parameters, `tools[${index}]`);
	if (reasons && max_tokens)
		refuse(`'max_tokens' is not supported with ${model}. Use 'max_completion_tokens'.`, "unsupported_parameter");
	if (from56 && tools.length > 0 && reasoning_effort !== "none")
		refuse(`Function tools with reasoning_effort are not supported for ${model} here. Use /v1/responses.`);
}

function toTurn(message: Message, index: number): SignedTurn {
	const where = `messages[${index}]`;
	const { role, tool_calls, tool_call_id = "" } = message;
	const text = joinText(message);
	if (role === "tool") return { where, role: "user", results: [{ id: tool_call_id, text }] };
	return {
		where,
		role: role === "developer" ? "system" : role,
		text,
		calls: tool_calls?.map(({ id, function: call }) => ({
			id,
			name: call.name,
			input: parseArguments(call.arguments),
		})),
		signature: tool_calls?.[0]?.extra_content?.google?.thought_signature,
	};
}

function billedText(message: Message): string {
	const calls = (message.tool_calls ?? []).map(({ id, function: call }) => `${id}${call.name}${call.arguments}`);
	return [message.tool_call_id, message.reasoning_content, joinText(message), ...calls].join("");
}

/** The model never sees the start of a long message, and nothing says so but the count. */
function keepEnd(message: Message): Message {
	return { ...message, content: joinText(message).slice(-KEPT_CHARACTERS) };
}
