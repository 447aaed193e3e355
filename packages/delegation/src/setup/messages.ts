import type { LanguageModelV3ToolResultPart } from "@ai-sdk/provider";
import * as z from "zod";
import type { Message } from "../agents/prompt-parts.js";
import { type GivenFile, readFile, toResultItem } from "../files/read-file.js";
import { describeError, describeIssues, refuseOption } from "./error.js";

const providerOptions = z.record(z.string(), z.looseObject({})).optional();
const call = { toolCallId: z.string(), toolName: z.string(), providerOptions };

function toFile(given: GivenFile, context: z.RefinementCtx): ReturnType<typeof readFile> {
	try {
		return readFile(given);
	} catch (error) {
		context.addIssue(describeError(error));
		return z.NEVER;
	}
}

const typed = z.looseObject({ type: z.string() });
const output = typed.transform((given, context) => {
	if (given.type !== "content" || !Array.isArray(given.value)) return given;
	const toItem = (item: GivenFile): object => {
		const file = item?.type === "text" ? undefined : toFile(item, context);
		return file?.data === undefined ? item : toResultItem(file);
	};
	return { ...given, value: given.value.map(toItem) };
});

const part = z.discriminatedUnion("type", [
	z.object({ type: z.enum(["text", "reasoning"]), text: z.string(), providerOptions }),
	z.looseObject({ type: z.enum(["image", "file"]) }).transform(toFile),
	z.object({ type: z.literal("tool-call"), ...call, input: z.unknown(), providerExecuted: z.boolean().optional() }),
	z.object({ type: z.literal("tool-result"), ...call, output }),
	z.object({ type: z.literal("tool-approval-request"), approvalId: z.string(), toolCallId: z.string() }),
	z.object({
		type: z.literal("tool-approval-response"),
		approvalId: z.string(),
		approved: z.boolean(),
		reason: z.string().optional(),
	}),
	z.object({ type: z.literal("custom"), kind: z.string(), providerOptions }),
	z.object({ type: z.literal("reasoning-file") }),
]);

const content = z.preprocess(
	(given) => (typeof given === "string" ? [{ type: "text", text: given }] : given),
	z.array(part),
);
const messagesSchema = z.object({
	messages: z.array(z.object({ role: z.enum(["system", "user", "assistant", "tool"]), content, providerOptions })),
});

export type ParsedMessage = z.output<typeof messagesSchema>["messages"][number];
export type ParsedPart = z.output<typeof part>;

/** Checks an application's messages, and makes plain JSON of them. */
export function parseMessages(messages: readonly unknown[]): ParsedMessage[] {
	if (messages.length === 0) return [];
	const { data, error } = messagesSchema.safeParse({ messages });
	return data?.messages ?? refuseOption(describeIssues(error as z.ZodError));
}

/** The form that a model takes, less what providers refuse in a history. The `pending` calls are about to get results. */
export function toPrompt(parsed: ParsedMessage[], pending: ReadonlySet<string> = new Set()): Message[] {
	const messages = parsed.flatMap((message) => {
		const content = message.content.filter(isSent);
		// A turn that failed may have left an empty reply.
		if (content.every(({ type }) => type === "reasoning")) return [];
		return { ...message, content: message.role === "system" ? joinTexts(content) : content };
	});
	return answerOpenCalls(messages as Message[], pending);
}

export function joinTexts(parts: ParsedPart[]): string {
	return parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");
}

function isSent(part: ParsedPart): boolean {
	if (part.type === "text") return part.text.trim() !== "";
	return !part.type.startsWith("tool-approval") && part.type !== "reasoning-file";
}

/** A turn that was stopped may have left a call with no result. */
function answerOpenCalls(messages: Message[], pending: ReadonlySet<string>): Message[] {
	return messages.flatMap((message, index): Message[] => {
		if (message.role !== "assistant") return [message];
		const answered = new Set(pending);
		for (let at = index; at === index || messages[at]?.role === "tool"; at++) {
			for (const part of (messages[at] as typeof message).content) {
				if (part.type === "tool-result") answered.add(part.toolCallId);
			}
		}
		const content = message.content.flatMap((part): LanguageModelV3ToolResultPart[] => {
			if (part.type !== "tool-call" || part.providerExecuted || answered.has(part.toolCallId)) return [];
			const output = { type: "error-text", value: "This call has no result, and may not have been run." } as const;
			return [{ type: "tool-result", toolCallId: part.toolCallId, toolName: part.toolName, output }];
		});
		return content.length > 0 ? [message, { role: "tool", content }] : [message];
	});
}
