import type {
	LanguageModelV3FinishReason,
	LanguageModelV3StreamPart,
	SharedV3ProviderMetadata,
} from "@ai-sdk/provider";
import { type ContentPart, speedOfTier } from "@fanmeter/events";
import { type Count, readServing, readUsage, type Serving } from "@fanmeter/metering/sdk";
import type { ProviderPart } from "../agents/reply.js";
import { annotated, parseInput, toProviderPart } from "./parts.js";
import { readRawChunk } from "./raw-chunk.js";
import { readStopReason } from "./stop-reason.js";

export type Prose = Extract<ContentPart, { type: "text" | "reasoning" }>;
type StreamPart<Type extends string> = Extract<LanguageModelV3StreamPart, { type: Type }>;
type ProsePart = { id: string; delta?: string; providerMetadata?: SharedV3ProviderMetadata };

/** Hears tool calls as they are written. The ids are the provider's. */
export interface CallListener {
	onCall(id: string, name: string): void;
	onArguments(id: string, text: string): void;
}

export interface ResponseListener {
	onBegin(): void;
	onText(text: string): void;
	/** `at` is the block's place in the reply. With no text, its metadata has changed. */
	onReasoning(block: Prose, at: number, text: string): void;
	/** The provider left out something that the call asked for. */
	onUnsupported(what: string): void;
	readonly calls: CallListener | undefined;
}

/** One response as it streams in. What it holds is good at any moment, so a call that is cut short can be charged. */
export class Response {
	readonly content: ContentPart[] = [];
	providerParts: ProviderPart[] | undefined;
	/** What it states that changes its price. */
	readonly serving: Serving = {};
	id: string | undefined;
	/** The provider's latest count. */
	count: Count | undefined;
	/** The count came with the reply's end, or after it. */
	isCountFinal = false;
	hasBegun = false;
	/** Grows with all but pings. */
	progress = 0;
	/** Set once the provider has said that the reply is over, for good or ill. */
	ending: Partial<LanguageModelV3FinishReason> | undefined;
	#isClosed = false;
	#reader: ReadableStreamDefaultReader<LanguageModelV3StreamPart> | undefined;
	#block: Prose | undefined;
	#blockId: string | undefined;
	#earlierBlocks: Map<string, Prose> | undefined;
	#openCalls: Map<string, { name: string; text: string }> | undefined;
	#argumentBytes = 0;
	readonly #listener: ResponseListener;

	constructor(listener: ResponseListener) {
		this.#listener = listener;
	}

	/** Undefined unless the reply came to a proper end. */
	get stopReason(): string | undefined {
		return readStopReason(this.ending);
	}

	/** All that was streamed: text, reasoning and arguments. */
	get bytes(): number {
		const open = this.#openCalls ? [...this.#openCalls.values()].reduce(addBytes, 0) : 0;
		return this.#argumentBytes + open + this.content.reduce(addBytes, 0);
	}

	get reasoningBytes(): number {
		return this.content.filter(({ type }) => type === "reasoning").reduce(addBytes, 0);
	}

	async read(stream: ReadableStream<LanguageModelV3StreamPart>): Promise<void> {
		const reader = stream.getReader();
		this.#reader = reader;
		if (this.#isClosed) return this.close();
		for (let next = await reader.read(); !next.done && !this.#isClosed; next = await reader.read()) {
			this.#take(next.value);
		}
	}

	/** Takes nothing more from the stream, whether it has yet to arrive or goes on sending. */
	close(): void {
		this.#isClosed = true;
		this.#reader?.cancel().catch(() => {});
	}

	/** For a reply that ended on a connection that did not: some providers give their tool calls only at the close. */
	completeCalls(): void {
		for (const [toolCallId, { name: toolName, text: input }] of this.#openCalls ?? []) {
			this.#addCall({ type: "tool-call", toolCallId, toolName, input });
		}
	}

	#take(part: LanguageModelV3StreamPart): void {
		const { type } = part;
		if (type === "stream-start") {
			for (const warning of part.warnings ?? []) {
				if (warning.type === "unsupported") this.#listener.onUnsupported(warning.details ?? warning.feature);
			}
			return;
		}
		if (type === "error") {
			this.ending = undefined;
			throw part.error;
		}
		if (!this.hasBegun) {
			this.hasBegun = true;
			this.#listener.onBegin();
		}
		if (type === "text-delta" || type === "text-end") this.#write("text", part, false);
		else if (type === "text-start") this.#write("text", part, true);
		else if (type === "finish") this.#finish(part);
		else this.#takeRest(part);
	}

	#takeRest(part: LanguageModelV3StreamPart): void {
		switch (part.type) {
			case "raw":
				this.#readRaw(part.rawValue);
				break;
			case "reasoning-start":
			case "reasoning-delta":
			case "reasoning-end":
				this.#write("reasoning", part, part.type === "reasoning-start");
				break;
			case "tool-input-start":
				this.#openCall(part);
				break;
			case "tool-input-delta":
				this.#writeArguments(part);
				break;
			case "tool-call":
				if (part.providerExecuted) this.#addProviderPart(part);
				else this.#addCall(part);
				break;
			case "response-metadata":
				this.id ??= part.id;
				this.progress++;
				break;
			default:
				this.#addProviderPart(part);
		}
	}

	#addProviderPart(streamed: LanguageModelV3StreamPart): void {
		const part = toProviderPart(streamed);
		if (!part) return;
		this.progress++;
		this.providerParts ??= [];
		this.providerParts.push({ before: this.content.length, part });
	}

	#finish({ usage, finishReason, providerMetadata }: StreamPart<"finish">): void {
		if (usage?.raw || providerMetadata) Object.assign(this.serving, readServing(usage?.raw, providerMetadata));
		const count = readUsage(usage);
		this.count = count ?? this.count;
		this.isCountFinal = count !== undefined;
		this.ending = finishReason ?? {};
		this.#openCalls &&= this.stopReason ? undefined : this.#openCalls;
		this.progress++;
	}

	#readRaw(chunk: unknown): void {
		const news = readRawChunk(chunk);
		if (news?.finishReason && !this.ending) {
			this.ending = { unified: "other", raw: news.finishReason };
			this.progress++;
		}
		if (news?.tier && news.tier !== "auto") this.serving.speed = speedOfTier(news.tier);
		if (news?.searches) this.serving.web_searches = news.searches;
		if (news?.usage) Object.assign(this.serving, readServing(news.usage.raw, undefined));
		const count = readUsage(news?.usage);
		if (!count) return;
		this.count = count;
		this.isCountFinal = this.ending !== undefined;
	}

	#write(type: Prose["type"], { id, delta, providerMetadata }: ProsePart, isStart: boolean): void {
		// Some providers give every block the same id.
		const isCurrent = !isStart && id === this.#blockId && this.#block?.type === type;
		const block = isCurrent ? (this.#block as Prose) : this.#turnTo(type, id, isStart);
		if (providerMetadata) annotated(block, providerMetadata);
		if (type === "reasoning" && (delta || providerMetadata)) {
			this.#listener.onReasoning(block, this.content.lastIndexOf(block), delta ?? "");
		}
		if (!delta) return;
		this.progress++;
		block.text += delta;
		if (type === "text") this.#listener.onText(delta);
	}

	#turnTo(type: Prose["type"], id: string, isStart: boolean): Prose {
		if (this.#block) {
			this.#earlierBlocks ??= new Map();
			this.#earlierBlocks.set(this.#block.type + this.#blockId, this.#block);
		}
		this.#blockId = id;
		this.#block = isStart ? undefined : this.#earlierBlocks?.get(type + id);
		if (!this.#block) {
			this.#block = { type, text: "" } as Prose;
			this.content.push(this.#block);
			this.progress++;
		}
		return this.#block;
	}

	#openCall({ id, toolName: name, providerExecuted }: StreamPart<"tool-input-start">): void {
		this.progress++;
		if (providerExecuted) return;
		this.#openCalls ??= new Map();
		this.#openCalls.set(id, { name, text: "" });
		this.#listener.calls?.onCall(id, name);
	}

	#writeArguments({ id, delta }: StreamPart<"tool-input-delta">): void {
		const call = this.#openCalls?.get(id);
		if (!call || !delta) return;
		this.progress++;
		call.text += delta;
		this.#listener.calls?.onArguments(id, delta);
	}

	#addCall({ toolCallId, toolName: name, input, providerMetadata }: StreamPart<"tool-call">): void {
		this.progress++;
		if (!this.#openCalls?.delete(toolCallId)) this.#listener.calls?.onCall(toolCallId, name);
		this.#argumentBytes += Buffer.byteLength(input);
		const call = { type: "tool_call", tool_call_id: toolCallId, name, input: parseInput(input) } as const;
		this.content.push(annotated(call, providerMetadata));
	}
}

function addBytes(bytes: number, part: ContentPart | { text: string }): number {
	return "text" in part ? bytes + Buffer.byteLength(part.text) : bytes;
}
