// A page sends back what `toUIMessageStream` gave it, marks included.
import { SUMMARISED } from "../agents/prompt-parts.js";
import type { ParsedMessage, ParsedPart } from "./messages.js";

export interface Decision {
	approved: boolean;
	reason?: string;
}

/** What the engine leaves on a part, under `fanmeter`. */
export interface Marks {
	/** The call is a subagent's, and was shown for its approval. */
	agentId?: string;
	/** It replaces all before the part, but for the last `keeps` replies. */
	summary?: string;
	keeps?: number;
}

/** The answers to approvals that the last message holds, by call. */
export function readDecisions(messages: ParsedMessage[]): Map<string, Decision> {
	const last = messages.at(-1);
	const decisions = new Map<string, Decision>();
	if (last?.role !== "tool") return decisions;
	const asked = messages.at(-2)?.content.filter((part) => part.type === "tool-approval-request") ?? [];
	for (const part of last.content) {
		if (part.type !== "tool-approval-response") continue;
		const request = asked.find(({ approvalId }) => approvalId === part.approvalId);
		if (request)
			decisions.set(request.toolCallId, { approved: part.approved, ...(part.reason && { reason: part.reason }) });
	}
	return decisions;
}

/** Leaves out what the root never saw, and puts the latest summary in place of what it covers. */
export function asRootSawIt(messages: ParsedMessage[]): ParsedMessage[] {
	const decided = readDecisions(messages);
	const strays = new Set<string>();
	const isOwn = (part: ParsedPart): boolean => {
		if (part.type === "tool-call" && marksOf(part).agentId && !decided.has(part.toolCallId))
			strays.add(part.toolCallId);
		else if (part.type === "tool-call") strays.delete(part.toolCallId);
		return !("toolCallId" in part && strays.has(part.toolCallId));
	};
	return withSummary(messages.map((message) => ({ ...message, content: message.content.filter(isOwn) })));
}

function withSummary(messages: ParsedMessage[]): ParsedMessage[] {
	const findMarks = ({ content }: ParsedMessage): Marks | undefined =>
		content.map(marksOf).find(({ summary }) => typeof summary === "string");
	const at = messages.findLastIndex(findMarks);
	if (at < 0) return messages;
	const { summary, keeps = 0 } = findMarks(messages[at] as ParsedMessage) as Marks;
	const before = messages.slice(0, at);
	const isReply = ({ role, content }: ParsedMessage): boolean =>
		role === "assistant" && content.some(({ type }) => type !== "reasoning");
	const firstKept = keeps > 0 ? before.filter(isReply).slice(-keeps)[0] : undefined;
	const cut = firstKept ? before.indexOf(firstKept) : at;
	const prompt = before.findLast(({ role }) => role === "user");
	// Their signatures were bound to what is now gone.
	const kept = before
		.slice(cut)
		.map((each) => ({ ...each, content: each.content.filter(({ type }) => type !== "reasoning") }));
	return [
		...before.slice(0, cut).filter(({ role }) => role === "system"),
		{ role: "user", content: [{ type: "text", text: `${SUMMARISED}\n${summary}` }] },
		...(prompt && before.indexOf(prompt) < cut ? [prompt] : []),
		...kept,
		...messages.slice(at + 1),
	];
}

function marksOf(part: ParsedPart): Marks {
	return ("providerOptions" in part && part.providerOptions?.fanmeter) || {};
}
