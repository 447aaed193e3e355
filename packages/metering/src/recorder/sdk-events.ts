import type { SdkUsage } from "../sdk/usage.js";

// The fields of AI SDK 7's telemetry events that are read here. They are spelled out so that `ai` need not be installed.

export interface Operation {
	callId: string;
}

export interface OperationStart extends Operation {
	operationId: string;
	modelId: string;
	functionId?: string;
	prompt?: unknown;
	messages?: unknown;
}

export interface OperationEnd extends Operation {
	error?: unknown;
	finishReason?: string;
}

export interface Part {
	type: string;
	text?: string;
	toolCallId?: string;
	toolName?: string;
	input?: unknown;
	output?: unknown;
	error?: unknown;
}

export interface ModelCallEnd extends Operation {
	modelId: string;
	finishReason: string;
	usage: CallUsage;
	content?: readonly Part[];
	/** In place of `content`, from `generateObject` and `streamObject`. */
	objectText?: string;
	responseId?: string;
	providerMetadata?: unknown;
}

interface CallUsage {
	inputTokens?: number;
	inputTokenDetails?: { noCacheTokens?: number; cacheReadTokens?: number; cacheWriteTokens?: number };
	outputTokens?: number;
	outputTokenDetails?: { reasoningTokens?: number };
	raw?: unknown;
}

export interface ToolStart extends Operation {
	toolCall: { toolCallId: string; toolName: string; input?: unknown };
}

export interface ToolEnd extends ToolStart {
	toolOutput: Part;
}

export interface StepEnd extends Operation {
	response: { messages?: readonly Message[] };
}

export interface Message {
	role: string;
	content: string | readonly Part[];
}

export function asProviderUsage(usage: CallUsage): SdkUsage {
	const {
		noCacheTokens: noCache,
		cacheReadTokens: cacheRead,
		cacheWriteTokens: cacheWrite,
	} = usage.inputTokenDetails ?? {};
	return {
		inputTokens: { total: usage.inputTokens, noCache, cacheRead, cacheWrite },
		outputTokens: { total: usage.outputTokens, reasoning: usage.outputTokenDetails?.reasoningTokens },
		raw: usage.raw,
	};
}

/** The SDK also ends a call, with no error, when its stream breaks off. */
export function isCutOff(finishReason: string | undefined): boolean {
	return finishReason === "error" || finishReason === "interrupted";
}

export function findPrompt({ prompt, messages = prompt }: OperationStart): string {
	if (!Array.isArray(messages)) return typeof prompt === "string" ? prompt : "";
	return textOf((messages as Message[]).findLast(({ role }) => role === "user")?.content ?? "");
}

export function textOf(content: Message["content"]): string {
	return typeof content === "string"
		? content
		: content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** A tool's result in a message, which is what the model is sent. */
export function readResult(part: Part): { output: string; is_error: boolean } {
	const { type, value, reason } = part.output as { type: string; value?: unknown; reason?: string };
	const output = type === "content" ? textOf(value as Part[]) : asText(value ?? reason);
	return { output, is_error: type.startsWith("error") || type === "execution-denied" };
}

export function asText(value: unknown): string {
	if (value instanceof Error) return value.message;
	return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}
