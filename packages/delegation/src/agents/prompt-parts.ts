import type {
	LanguageModelV3Message,
	LanguageModelV3ToolResultOutput,
	SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import type { ContentPart } from "@fanmeter/events";
import { head } from "../tools/cut.js";
import { isObject, type Reply } from "./reply.js";

export type Message = LanguageModelV3Message;
type AssistantPart = Extract<Message, { role: "assistant" }>["content"][number];
export type Part = Exclude<Message["content"], string>[number];

export const SUMMARISED = "[fanmeter] The conversation so far was replaced by this summary, to make room:";
const LEAST_KEPT_CHARS = 200;

/** A reply as the model is to be shown it again. */
export function toAssistantParts({ content, providerParts }: Reply): AssistantPart[] {
	const parts: AssistantPart[] = [];
	for (let at = 0; at <= content.length; at++) {
		for (const { before, part } of providerParts) {
			if (before === at && part.type !== "source") parts.push(part as unknown as AssistantPart);
		}
		const part = content[at];
		if (part && (part.type !== "text" || part.text.trim())) parts.push(toAssistantPart(part));
	}
	if (parts.every(isReasoning)) parts.push({ type: "text", text: "(no reply)" });
	return parts;
}

export function hasReasoning({ role, content }: Message): boolean {
	return role === "assistant" && content.some(isReasoning);
}

/** OpenAI refuses an item's id without the reasoning that went before it, so the ids go too. */
export function withoutReasoning(message: Message): Message {
	if (message.role !== "assistant" || !hasReasoning(message)) return message;
	const content = message.content.filter((part) => !isReasoning(part)).map(withoutItemId);
	return { ...message, content };
}

/** Keeps the start of each long text and result, and no file. */
export function shortened(message: Message, share: number): Message {
	if (message.role === "system") return message;
	const start = (text: string): string => {
		const length = Math.max(LEAST_KEPT_CHARS, Math.floor(text.length * share));
		return text.length > length ? `${head(text, length)} [cut from ${text.length} characters]` : text;
	};
	const content = message.content.map((part): Part => {
		if (part.type === "text") return { ...part, text: start(part.text) };
		if (part.type === "file") return { type: "text", text: `[a file of type ${part.mediaType}]` };
		if (part.type !== "tool-result" || message.role !== "tool") return part;
		return { ...part, output: { type: "text", value: start(outputText(part.output)) } };
	});
	return { ...message, content } as Message;
}

/** Without its files. */
export function outputText(output: LanguageModelV3ToolResultOutput): string {
	if (output.type === "execution-denied") return output.reason ?? "";
	if (output.type === "content") return output.value.flatMap((part) => ("text" in part ? part.text : [])).join("\n");
	return typeof output.value === "string" ? output.value : JSON.stringify(output.value);
}

function isReasoning({ type }: AssistantPart): boolean {
	return type === "reasoning";
}

function toAssistantPart(part: ContentPart): AssistantPart {
	const sent: AssistantPart =
		part.type === "tool_call"
			? // Providers refuse a history in which a call's arguments are not an object.
				{
					type: "tool-call",
					toolCallId: part.tool_call_id,
					toolName: part.name,
					input: isObject(part.input) ? part.input : {},
				}
			: { type: part.type, text: part.text };
	if (part.provider_metadata) sent.providerOptions = withSignature(part.provider_metadata as SharedV3ProviderOptions);
	return sent;
}

/** The compatible provider stores Gemini's signature under its own name, and sends it back only from `google`. */
function withSignature(options: SharedV3ProviderOptions): SharedV3ProviderOptions {
	const thoughtSignature = Object.values(options).find((values) => values.thoughtSignature)?.thoughtSignature;
	return thoughtSignature ? { ...options, google: { thoughtSignature, ...options.google } } : options;
}

function withoutItemId(part: AssistantPart): AssistantPart {
	if (!part.providerOptions) return part;
	const entries = Object.entries(part.providerOptions).map(([name, { itemId: _, ...rest }]) => [name, rest]);
	return { ...part, providerOptions: Object.fromEntries(entries) };
}
