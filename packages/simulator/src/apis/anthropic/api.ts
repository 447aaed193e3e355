import { ApiError } from "../../api-error.js";
import { listPrefixes } from "../../billing/prefixes.js";
import { parseBody } from "../../request/body.js";
import { readConversation, type Turn } from "../../request/conversation.js";
import type { Api, Call, Incoming } from "../api.js";
import { joinText, type MessageBody, messageSchema, promptSchema, resultBlocks } from "./body.js";
import { claudeRules } from "./models.js";
import { listParts } from "./parts.js";
import { checkBody } from "./refusals.js";
import { checkSignatures, createSigner } from "./signatures.js";
import { streamMessage, wholeMessage } from "./wire.js";

/** Every message id starts with this, so that a recording shows where it came from. */
export const SIMULATED_ID_PREFIX = "msg_sim_";

const ERROR_TYPES: Record<number, string> = {
	401: "authentication_error",
	403: "permission_error",
	404: "not_found_error",
	413: "request_too_large",
	429: "rate_limit_error",
	529: "overloaded_error",
};

/** Anthropic's Messages API. */
export const anthropicApi: Api = {
	name: "anthropic",
	idPrefixes: { response: SIMULATED_ID_PREFIX, toolCall: "toolu_sim_" },
	read,
	errorBody({ status, message }) {
		const type = ERROR_TYPES[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
		return { type: "error", error: { type, message } };
	},
	tooLong: (tokens, window) => new ApiError(400, `prompt is too long: ${tokens} tokens > ${window} maximum`),
};

export function countPrompt(json: unknown, bytesPerToken: number): { input_tokens: number } {
	const body = parseBody(promptSchema, json);
	return { input_tokens: listPrefixes(body.model, listParts(body), bytesPerToken).at(-1)?.tokens ?? 0 };
}

function read({ json, headers }: Incoming): Call {
	const body = parseBody(messageSchema, json);
	const rules = claudeRules(body.model, headers["anthropic-beta"]);
	const tools = body.tools.map(({ name, description = "", input_schema }) => ({
		name,
		description,
		inputSchema: input_schema,
	}));
	const conversation = readConversation(
		{ system: joinText(body.system), tools, turns: body.messages.map(toTurn) },
		{ call: "tool_use", result: "tool_result" },
	);
	checkBody(body, rules);
	const parts = listParts(body);
	const dropsUnbound = body.thinking?.block_binding?.prefix_mismatch_behavior === "drop_block";
	checkSignatures(parts, rules.bindsThinking && !dropsUnbound);
	const search = body.tools.find(({ type }) => String(type).startsWith("web_search"));
	const sign = createSigner(parts);
	return {
		model: body.model,
		maxTokens: body.max_tokens,
		stream: body.stream,
		limits: rules,
		conversation,
		parts,
		billsCacheWrites: true,
		inferenceGeo: body.inference_geo,
		maxSearches: search && Number(search.max_uses ?? Infinity),
		agentId: headers["x-claude-code-agent-id"],
		ping: 'event: ping\ndata: {"type":"ping"}\n\n',
		whole: (result) => wholeMessage(result, sign),
		frames: (result) => streamMessage(result, sign),
	};
}

function toTurn({ role, content }: MessageBody["messages"][number], index: number): Turn {
	return {
		where: `messages.${index}`,
		role,
		text: joinText(content),
		calls: content
			.filter(({ type }) => type === "tool_use")
			.map(({ id = "", name = "", input }) => ({ id, name, input })),
		results: content
			.filter(({ type }) => type === "tool_result")
			.map((block) => ({ id: block.tool_use_id ?? "", text: joinText(resultBlocks(block)), isError: block.is_error })),
	};
}
