import type { LanguageModelV3Message, LanguageModelV3ToolResultPart } from "@ai-sdk/provider";
import type { ModelMessage } from "@ai-sdk/provider-utils";
import * as z from "zod";
import { describeIssues, refuseOption } from "./error.js";

const providerOptions = z.looseObject({}).optional();
const call = { toolCallId: z.string(), toolName: z.string(), providerOptions };
const FILES = "only text, reasoning and tool parts are supported, since the cost of an image or a file has no bound";

const output = z
	.looseObject({ type: z.string() })
	.refine(({ type, value }) => type !== "content" || (Array.isArray(value) && value.every(isText)), FILES);

const part = z.discriminatedUnion(
	"type",
	[
		z.object({ type: z.enum(["text", "reasoning"]), text: z.string(), providerOptions }),
		z.object({ type: z.literal("tool-call"), ...call, input: z.unknown(), providerExecuted: z.boolean().optional() }),
		z.object({ type: z.literal("tool-result"), ...call, output }),
		z.object({ type: z.enum(["tool-approval-request", "tool-approval-response"]) }),
	],
	FILES,
);

const content = z.preprocess(
	(given) => (typeof given === "string" ? [{ type: "text", text: given }] : given),
	z.array(part),
);
const messagesSchema = z.object({
	messages: z.array(z.object({ role: z.enum(["system", "user", "assistant", "tool"]), content, providerOptions })),
});

type Part = z.output<typeof part>;

/** Brings an application's messages to the form that a model takes, less what providers refuse in a history. */
export function readMessages(given: readonly unknown[]): LanguageModelV3Message[] {
	if (given.length === 0) return [];
	const messages = parse(given).flatMap((message) => {
		const content = message.content.filter(isSent);
		// A turn that failed may have left an empty reply.
		if (content.every(({ type }) => type === "reasoning")) return [];
		return { ...message, content: message.role === "system" ? joinTexts(content) : content };
	});
	return answerOpenCalls(messages as LanguageModelV3Message[]);
}

/** Without a prompt, the last message is one. */
export function splitOffPrompt(messages: readonly ModelMessage[]): { prompt?: string; messages?: ModelMessage[] } {
	const last = parse(messages).at(-1);
	return last?.role === "user" ? { prompt: joinTexts(last.content), messages: messages.slice(0, -1) } : {};
}

function parse(messages: readonly unknown[]): z.output<typeof messagesSchema>["messages"] {
	const { data, error } = messagesSchema.safeParse({ messages });
	return data?.messages ?? refuseOption(describeIssues(error as z.ZodError));
}

function isText(part: unknown): boolean {
	return (part as Part | null)?.type === "text";
}

function isSent(part: Part): boolean {
	return part.type === "text" ? part.text.trim() !== "" : !part.type.startsWith("tool-approval");
}

function joinTexts(parts: Part[]): string {
	return parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
}

/** A turn that was stopped may have left a call with no result. */
function answerOpenCalls(messages: LanguageModelV3Message[]): LanguageModelV3Message[] {
	return messages.flatMap((message, index): LanguageModelV3Message[] => {
		if (message.role !== "assistant") return [message];
		const answered = new Set<string>();
		for (let at = index; at === index || messages[at]?.role === "tool"; at++) {
			for (const part of (messages[at] as typeof message).content) {
				if (part.type === "tool-result") answered.add(part.toolCallId);
			}
		}
		const content = message.content.flatMap((part): LanguageModelV3ToolResultPart[] => {
			if (part.type !== "tool-call" || answered.has(part.toolCallId)) return [];
			const output = { type: "error-text", value: "This call has no result, and may not have been run." } as const;
			return [{ type: "tool-result", toolCallId: part.toolCallId, toolName: part.toolName, output }];
		});
		return content.length > 0 ? [message, { role: "tool", content }] : [message];
	});
}
