import type {
	LanguageModelV3Message,
	LanguageModelV3Prompt,
	LanguageModelV3TextPart,
	LanguageModelV3ToolResultPart,
	SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { type ChatMessage, type ContentPart, promptTokens } from "@fanmeter/events";
import type { Profile } from "../setup/profile.js";
import type { ToolResult } from "../tools/tool.js";
import { isObject, type Reply, type ToolCall } from "./reply.js";

type AssistantPart = Extract<LanguageModelV3Message, { role: "assistant" }>["content"][number];

const BREAKPOINT: SharedV3ProviderOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
/** Allowances for what a provider wraps around each block, and for the system prompt that it adds for tool use. */
const TOKENS_PER_BLOCK = 32;
const TOKENS_PER_REQUEST = 768;

/** One agent's messages, and the most tokens that they can come to. */
export class Conversation {
	/** No token is shorter than a byte. So the bound is the provider's last count, plus the bytes added since. */
	maxTokens: number;
	readonly #messages: LanguageModelV3Message[] = [];
	readonly #breakpoint: SharedV3ProviderOptions;
	readonly #marksPrefix: boolean;
	readonly #marksEnd: boolean;
	#opening: string | undefined;
	#lastSent = -1;

	constructor({ instructions, context, bytes, depth, model: { cacheControl } }: Profile, sharesPrefix: boolean) {
		this.maxTokens = bytes + TOKENS_PER_REQUEST;
		this.#marksPrefix = sharesPrefix && depth > 0;
		this.#marksEnd = !cacheControl;
		this.#breakpoint = cacheControl ? { anthropic: { cacheControl } } : BREAKPOINT;
		this.#opening = context;
		const system = { role: "system", content: instructions } as const;
		if (instructions.trim()) this.#messages.push(context ? system : this.#shared(system));
	}

	get hasReplies(): boolean {
		return this.#lastSent >= 0;
	}

	addHistory(history: readonly ChatMessage[]): void {
		// A turn that failed may have left an empty reply, which providers refuse.
		for (const { role, text } of history) if (text.trim()) this.#messages.push({ role, content: [this.#text(text)] });
	}

	/** `shared` is what siblings have in common, so it stands first. */
	addUser(texts: (string | undefined)[], shared?: string): void {
		const content = texts.flatMap((text) => (text ? [this.#text(text)] : []));
		if (shared) content.unshift(this.#shared(this.#text(shared)));
		if (this.#opening) content.unshift(this.#shared({ type: "text", text: this.#opening }));
		this.#opening = undefined;
		this.#messages.push({ role: "user", content });
	}

	addReply({ content, record }: Reply): void {
		const parts = content.filter((part) => part.type !== "text" || part.text.trim()).map(promptPartOf);
		if (parts.every(({ type }) => type === "reasoning")) parts.push({ type: "text", text: "(no reply)" });
		if (record.exact) this.maxTokens = promptTokens(record.usage);
		const bytes = parts.reduce(
			(sum, part) => sum + Buffer.byteLength(part.type === "text" ? part.text : JSON.stringify(part)),
			0,
		);
		// Reasoning can be billed again at its full length, though only a summary of it is shown.
		const size = Math.max(bytes, record.usage.output_tokens);
		this.maxTokens += size + parts.length * TOKENS_PER_BLOCK;
		this.#lastSent = this.#messages.length - 1;
		this.#messages.push({ role: "assistant", content: parts });
	}

	addResults(calls: ToolCall[], results: ToolResult[]): void {
		const content = results.map(({ output, isError }, index): LanguageModelV3ToolResultPart => {
			const { tool_call_id: toolCallId, name: toolName } = calls[index] as ToolCall;
			this.maxTokens += tokenBound(output + toolCallId + toolName);
			const type = isError ? "error-text" : "text";
			return { type: "tool-result", toolCallId, toolName, output: { type, value: output } };
		});
		this.#messages.push({ role: "tool", content });
	}

	/**
	 * Has a breakpoint at its end, and one where the last prompt ended, since the cache looks back only 20 blocks.
	 * With the two of a shared prefix, that makes the four that Anthropic allows.
	 */
	prompt(note?: string): LanguageModelV3Prompt {
		const last = this.#marksEnd ? this.#messages.length - 1 : -1;
		const prompt = this.#messages.map((message, index) =>
			index === last || index === this.#lastSent ? { providerOptions: this.#breakpoint, ...message } : message,
		);
		if (note) prompt.push({ role: "user", content: [{ type: "text", text: note }] });
		return prompt;
	}

	#text(text: string): LanguageModelV3TextPart {
		this.maxTokens += tokenBound(text);
		return { type: "text", text };
	}

	#shared<Block extends object>(block: Block): Block {
		return this.#marksPrefix ? { providerOptions: this.#breakpoint, ...block } : block;
	}
}

export function tokenBound(text: string): number {
	return Buffer.byteLength(text) + TOKENS_PER_BLOCK;
}

function promptPartOf(part: ContentPart): AssistantPart {
	const providerOptions = part.provider_metadata as SharedV3ProviderOptions | undefined;
	if (part.type !== "tool_call") return { type: part.type, text: part.text, providerOptions };
	// Providers refuse a history in which a call's arguments are not an object.
	const input = isObject(part.input) ? part.input : {};
	return { type: "tool-call", toolCallId: part.tool_call_id, toolName: part.name, input, providerOptions };
}
