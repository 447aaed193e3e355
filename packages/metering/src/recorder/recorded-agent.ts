import { type ContentPart, type EventOf, promptTokens, type RequestRecord } from "@fanmeter/events";
import { readServing } from "../sdk/serving.js";
import { readUsage } from "../sdk/usage.js";
import type { Ending, RecordedRun } from "./recorded-run.js";
import {
	asProviderUsage,
	asText,
	isCutOff,
	type Message,
	type ModelCallEnd,
	type Part,
	readResult,
	type ToolEnd,
	type ToolStart,
	textOf,
} from "./sdk-events.js";

export type DescribeCall = (
	name: string,
	input: unknown,
) => Pick<EventOf<"tool.called">, "kind" | "paths" | "command"> | undefined;

interface OpenCall {
	id: string;
	name: string;
	ended?: { time: number; result: Part };
}

/** One call of `generateText` or its like. */
export class RecordedAgent {
	/** By the provider's id. */
	readonly #calls = new Map<string, OpenCall>();
	#requests = 0;
	#isAsking = false;
	#lostUsage = false;
	#reply = "";

	constructor(
		readonly id: string,
		readonly run: RecordedRun,
		readonly depth: number,
		private readonly describeCall?: DescribeCall,
	) {}

	get #requestId(): string {
		return `${this.id}:${this.#requests}`;
	}

	startRequest(): void {
		this.abortRequest("The reply was cut off, and asked for again.");
		this.#requests += 1;
		this.#isAsking = true;
		this.run.emit(this.id, { type: "request.started", request_id: this.#requestId });
	}

	/** A request that the provider refused is free. Any other may have been billed, by an amount that nobody told us. */
	abortRequest(cause: unknown): void {
		if (!this.#isAsking) return;
		this.#isAsking = false;
		const { statusCode = 0 } = ((cause as { lastError?: unknown })?.lastError ?? cause ?? {}) as {
			statusCode?: number;
		};
		this.#lostUsage ||= statusCode < 400;
		this.run.emit(this.id, {
			type: "request.aborted",
			request_id: this.#requestId,
			record: null,
			reason: asText(cause),
		});
	}

	finishRequest(end: ModelCallEnd): void {
		const parts = end.content ?? [{ type: "text", text: end.objectText ?? "" }];
		const calls = parts.filter(({ type }) => type === "tool-call");
		const record = this.#record(end);
		this.#reply = textOf(parts);
		if (record) {
			this.#isAsking = false;
			const content = parts.flatMap(({ type, text = "" }): ContentPart | [] =>
				type === "text" || type === "reasoning" ? { type, text } : [],
			);
			const ending = { stop_reason: end.finishReason, response_id: end.responseId };
			this.run.emit(this.id, { type: "request.finished", request_id: record.request_id, record, content, ...ending });
		} else this.abortRequest("The provider reported no usage.");
		for (const { toolCallId = "", toolName = "", input } of calls) this.openCall({ toolCallId, toolName, input });
	}

	/** A call that was approved in an earlier run is first heard of when it starts. */
	openCall({ toolCallId, toolName: name, input = null }: ToolStart["toolCall"]): OpenCall {
		const known = this.#calls.get(toolCallId);
		if (known) return known;
		const call = { id: this.run.claimCallId(toolCallId), name };
		this.#calls.set(toolCallId, call);
		const named = { request_id: this.#requestId, tool_call_id: call.id, name, input };
		this.run.emit(this.id, { type: "tool.called", ...named, ...this.describeCall?.(name, input) });
		return call;
	}

	endCall({ toolCall, toolOutput }: ToolEnd): void {
		this.openCall(toolCall).ended = { time: Date.now(), result: toolOutput };
	}

	/** Results wait for the step's messages, since `toModelOutput` may send the model far less than a tool returned. */
	closeCalls(messages: readonly Message[] = []): void {
		const parts = messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));
		const sent = new Map(parts.filter(({ type }) => type === "tool-result").map((part) => [part.toolCallId, part]));
		for (const [providerId, { id, ended }] of this.#calls) {
			const part = sent.get(providerId);
			const { output, error, type } = ended?.result ?? {};
			const result = part
				? readResult(part)
				: ended && { output: asText(output ?? error), is_error: type === "tool-error" };
			if (!result) continue;
			this.#calls.delete(providerId);
			this.run.emit(this.id, { type: "tool.finished", tool_call_id: id, ...result, time: ended?.time ?? Date.now() });
		}
	}

	finish(status: Ending["status"], cause?: unknown): void {
		this.abortRequest(cause ?? "The reply never ended.");
		this.closeCalls();
		const error = cause === undefined ? undefined : asText(cause);
		const incomplete = this.#lostUsage || undefined;
		this.run.emit(this.id, { type: "agent.finished", status, summary: this.#reply, error, incomplete });
		this.run.leave(this.id, { status, reply: this.#reply, error });
	}

	#record({ modelId, usage, providerMetadata, finishReason }: ModelCallEnd): RequestRecord | undefined {
		const count = readUsage(asProviderUsage(usage));
		// No prompt is empty, so zeros mean that the endpoint does not count.
		if (!count || promptTokens(count.usage) === 0) return undefined;
		return {
			request_id: this.#requestId,
			time: Date.now(),
			session_id: this.run.sessionId ?? null,
			agent_id: this.id,
			model: modelId,
			speed: "standard",
			...readServing(usage.raw, providerMetadata),
			usage: count.usage,
			thinking_tokens: usage.outputTokenDetails?.reasoningTokens,
			exact: !isCutOff(finishReason),
		};
	}
}
