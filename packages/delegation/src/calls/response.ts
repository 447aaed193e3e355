import type { LanguageModelV3StreamPart, SharedV3ProviderMetadata } from "@ai-sdk/provider";
import type { ContentPart, Usage } from "@fanmeter/events";
import { annotated, parseInput } from "./parts.js";
import { usageOfFinish, usageOfRawChunk } from "./usage.js";

type Prose = Extract<ContentPart, { type: "text" | "reasoning" }>;

/** Version 4 providers end a stream that was cut with "interrupted". */
const UNFINISHED = ["error", "interrupted"];

/** One response as it streams in. What it holds is good at any moment, so a call that is cut short can be charged. */
export class Response {
	readonly content: ContentPart[] = [];
	id: string | undefined;
	usage: Usage | undefined;
	/** The usage is the provider's final count. */
	isCounted = false;
	hasBegun = false;
	stopReason: string | undefined;
	#isClosed = false;
	#reader: ReadableStreamDefaultReader | undefined;
	readonly #open = { text: new Map<string, Prose>(), reasoning: new Map<string, Prose>() };
	readonly #onBegin: () => void;
	readonly #onText: (text: string) => void;

	constructor(onBegin: () => void, onText: (text: string) => void) {
		this.#onBegin = onBegin;
		this.#onText = onText;
	}

	/** Rejects unless the stream comes to a proper finish. */
	async read(stream: ReadableStream<LanguageModelV3StreamPart>): Promise<void> {
		const reader = stream.getReader();
		this.#reader = reader;
		if (this.#isClosed) return this.close();
		try {
			for (let next = await reader.read(); !next.done && !this.#isClosed; next = await reader.read()) {
				this.#take(next.value);
			}
		} catch (error) {
			this.close();
			// A connection that breaks after the finish has lost nothing.
			if (this.stopReason === undefined) throw error;
		}
		if (this.stopReason === undefined) throw new Error("The response ended before it was complete.");
	}

	/** Takes nothing more from the stream, whether it has yet to arrive or goes on sending. */
	close(): void {
		this.#isClosed = true;
		this.#reader?.cancel().catch(() => {});
	}

	#take(part: LanguageModelV3StreamPart): void {
		if (part.type === "error") throw part.error;
		if (!this.hasBegun && part.type !== "stream-start") {
			this.hasBegun = true;
			this.#onBegin();
		}
		switch (part.type) {
			case "text-delta":
			case "text-start":
			case "text-end":
				this.#write("text", part);
				break;
			case "reasoning-delta":
			case "reasoning-start":
			case "reasoning-end":
				this.#write("reasoning", part);
				break;
			case "tool-call": {
				if (part.providerExecuted) break;
				const call = { tool_call_id: part.toolCallId, name: part.toolName, input: parseInput(part.input) };
				this.content.push(annotated({ type: "tool_call", ...call }, part.providerMetadata));
				break;
			}
			case "response-metadata":
				this.id ??= part.id;
				break;
			case "raw":
				this.usage ??= usageOfRawChunk(part.rawValue);
				break;
			case "finish":
				this.#finish(part);
				break;
		}
	}

	#finish({ usage, finishReason }: Extract<LanguageModelV3StreamPart, { type: "finish" }>): void {
		const counted = usageOfFinish(usage);
		this.usage = counted ?? this.usage;
		const reason = finishReason?.unified ?? "other";
		if (UNFINISHED.includes(reason)) return;
		this.stopReason = reason;
		this.isCounted = counted !== undefined;
	}

	#write(
		type: Prose["type"],
		part: { type: string; id: string; delta?: string; providerMetadata?: SharedV3ProviderMetadata },
	): void {
		let block = this.#open[type].get(part.id);
		// Some providers give every block the same id.
		if (!block || part.type === "text-start" || part.type === "reasoning-start") {
			block = { type, text: "" } as Prose;
			this.#open[type].set(part.id, block);
			this.content.push(block);
		}
		if (part.providerMetadata) annotated(block, part.providerMetadata);
		if (!part.delta) return;
		block.text += part.delta;
		if (type === "text") this.#onText(part.delta);
	}
}
