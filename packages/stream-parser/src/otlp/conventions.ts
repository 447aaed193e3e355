import { type RequestRecord, speedOfTier, type Usage } from "@fanmeter/events";
import { asRow, asRows, asText } from "../sources/json.js";
import type { Span } from "./spans.js";

/** Each fact by its name in the GenAI conventions, and then by earlier names and those of AI SDK 6 and Pydantic AI. */
const NAMES = {
	input: ["gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens"],
	output: ["gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens"],
	cacheRead: [
		"gen_ai.usage.cache_read.input_tokens",
		"gen_ai.usage.cache_read_input_tokens",
		"gen_ai.usage.details.cache_read_tokens",
		"ai.usage.inputTokenDetails.cacheReadTokens",
	],
	cacheWrite: [
		"gen_ai.usage.cache_write.input_tokens",
		"gen_ai.usage.cache_creation.input_tokens",
		"gen_ai.usage.cache_creation_input_tokens",
		"gen_ai.usage.details.cache_write_tokens",
		"ai.usage.inputTokenDetails.cacheWriteTokens",
	],
	hourWrite: ["fanmeter.cache_write_1h_tokens"],
	cost: ["fanmeter.cost_usd"],
	model: ["gen_ai.response.model", "gen_ai.request.model"],
	responseId: ["gen_ai.response.id"],
	tier: ["openai.response.service_tier", "gen_ai.openai.response.service_tier"],
	agentId: ["gen_ai.agent.id"],
	agentType: ["gen_ai.agent.name", "ai.telemetry.functionId"],
	session: ["gen_ai.conversation.id", "session.id"],
	service: ["service.name"],
	toolName: ["gen_ai.tool.name", "ai.toolCall.name"],
	toolInput: ["gen_ai.tool.call.arguments", "ai.toolCall.args"],
	toolOutput: ["gen_ai.tool.call.result", "ai.toolCall.result"],
	inputMessages: ["gen_ai.input.messages"],
	outputMessages: ["gen_ai.output.messages"],
};

const MODEL_CALLS = new Set<unknown>(["chat", "text_completion", "generate_content"]);

export function textOf({ attributes }: Span, fact: keyof typeof NAMES): string | undefined {
	const value = NAMES[fact].map((name) => attributes[name]).find((one) => one !== undefined);
	return typeof value === "object" ? JSON.stringify(value) : value?.toString();
}

function amountOf(span: Span, fact: keyof typeof NAMES): number | undefined {
	const amount = Number(textOf(span, fact));
	return amount >= 0 && amount <= Number.MAX_SAFE_INTEGER ? amount : undefined;
}

export function isAgent({ attributes }: Span): boolean {
	const isSdkCall = /^ai\.(generate|stream)(Text|Object)$/.test(asText(attributes["ai.operationId"]) ?? "");
	return isSdkCall || attributes["gen_ai.operation.name"] === "invoke_agent";
}

export function isToolCall({ attributes }: Span): boolean {
	return attributes["gen_ai.operation.name"] === "execute_tool" || attributes["ai.operationId"] === "ai.toolCall";
}

export function hasUsage(span: Span): boolean {
	return (
		span.attributes["gen_ai.operation.name"] !== "embeddings" &&
		(amountOf(span, "input") ?? amountOf(span, "output")) !== undefined
	);
}

export function isModelCall(span: Span): boolean {
	return hasUsage(span) || MODEL_CALLS.has(span.attributes["gen_ai.operation.name"]);
}

export function readRecord(span: Span): Omit<RequestRecord, "session_id" | "agent_id"> {
	return {
		request_id: `${span.traceId}:${span.id}`,
		time: span.end,
		model: textOf(span, "model") ?? "unknown",
		speed: speedOfTier(textOf(span, "tier")),
		usage: readUsage(span),
		exact: span.attributes["fanmeter.exact"] !== false && amountOf(span, "output") !== undefined,
		cost_usd: amountOf(span, "cost"),
	};
}

function readUsage(span: Span): Usage {
	const count = (fact: keyof typeof NAMES): number => Math.round(amountOf(span, fact) ?? 0);
	const [input, read, written] = [count("input"), count("cacheRead"), count("cacheWrite")];
	const forAnHour = Math.min(written, count("hourWrite"));
	return {
		// The conventions count cached tokens as input. An input too small to hold them was counted without them.
		input_tokens: input >= read + written ? input - read - written : input,
		cache_write_5m_tokens: written - forAnHour,
		cache_write_1h_tokens: forAnHour,
		cache_read_tokens: read,
		output_tokens: count("output"),
	};
}

/** The text of the last message, where the application records its messages. */
export function readMessage(span: Span | undefined, fact: "inputMessages" | "outputMessages"): string {
	try {
		const { parts } = asRow(asRows(JSON.parse((span && textOf(span, fact)) ?? "[]")).at(-1));
		return asRows(parts)
			.map(({ type, content }) => (type === "text" ? asText(content) : ""))
			.join("");
	} catch {
		return "";
	}
}
