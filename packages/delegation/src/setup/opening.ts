import type { RunEvent } from "@fanmeter/events";
import type { Turn } from "../agents/job.js";
import type { Message } from "../agents/prompt-parts.js";
import type { ToolCall } from "../agents/reply.js";
import type { FilePart } from "../files/read-file.js";
import { joinTexts, type ParsedMessage, parseMessages, toPrompt } from "./messages.js";
import { asRootSawIt, type Decision, readDecisions } from "./page-history.js";

/** Where the root's conversation stands as a run begins. */
export interface Opening {
	prompt: string | undefined;
	/** The conversation before the prompt. */
	earlier: Message[];
	/** Set where the prompt has files, or replies already. `stored` is what the journal keeps of that. */
	turn?: Turn & { stored: ParsedMessage[] };
	/** The answers that came with the messages, by call. */
	decisions: Map<string, Decision>;
	continuesReply: boolean;
}

interface Given {
	prompt?: string;
	messages: readonly unknown[];
	resumeFrom?: readonly RunEvent[];
}

const NO_TEXT = "(See what is attached.)";

/** A resumed run opens as its journal says, and takes from the messages only answers to what it has asked. */
export function readOpening({ prompt, messages, resumeFrom = [] }: Given): Opening {
	const given = parseMessages(messages);
	const [first] = resumeFrom;
	if (first?.type !== "run.started") return split(asRootSawIt(given), prompt);
	const { history = [], turn = [] } = first;
	const earlier = first.messages ?? history.map(({ role, text }) => ({ role, content: text }));
	const opening = split(parseMessages([...earlier, ...turn]), turn.length > 0 ? undefined : (first.prompt ?? prompt));
	const asked = new Set(resumeFrom.map((event) => event?.type === "approval.requested" && event.tool_call_id));
	const answers = [...readDecisions(given)].filter(([callId]) => asked.has(callId));
	return { ...opening, decisions: new Map([...opening.decisions, ...answers]), continuesReply: answers.length > 0 };
}

/** Without a prompt, the last message of the user's is one. */
function split(messages: ParsedMessage[], prompt: string | undefined): Opening {
	const decisions = prompt === undefined ? readDecisions(messages) : new Map();
	const continuesReply = decisions.size > 0;
	const at = continuesReply ? messages.findLastIndex(({ role }) => role === "user") : messages.length - 1;
	const own = messages[at];
	if (prompt !== undefined || own?.role !== "user") {
		return { prompt, earlier: toPrompt(messages), decisions, continuesReply };
	}
	const files = own.content.filter((part): part is FilePart => part.type === "file");
	const text = joinTexts(own.content);
	const opening = { earlier: toPrompt(messages.slice(0, at)), decisions, continuesReply };
	if (files.length === 0 && !continuesReply) return { ...opening, prompt: text };
	const turn = { files, ...readReplies(messages.slice(at + 1), decisions), stored: messages.slice(at) };
	return { ...opening, prompt: text.trim() ? text : NO_TEXT, turn };
}

function readReplies(messages: ParsedMessage[], decisions: Map<string, Decision>): Omit<Turn, "files"> {
	const [reply, answers] = messages.slice(-2);
	if (!reply || !answers) return { replies: [], calls: [] };
	// AI SDK 7 writes a result for a refusal. The engine gives its own, which the page is waiting for.
	const content = answers.content.filter(
		(part) =>
			!(part.type === "tool-result" && part.output.type === "execution-denied" && decisions.has(part.toolCallId)),
	);
	const isOpen = (id: string): boolean =>
		!content.some((part) => part.type === "tool-result" && part.toolCallId === id);
	const calls = reply.content.flatMap((part): ToolCall[] =>
		part.type === "tool-call" && decisions.has(part.toolCallId) && isOpen(part.toolCallId)
			? [{ type: "tool_call", tool_call_id: part.toolCallId, name: part.toolName, input: part.input }]
			: [],
	);
	const pending = new Set(calls.map(({ tool_call_id }) => tool_call_id));
	return { replies: toPrompt([...messages.slice(0, -1), { ...answers, content }], pending), calls };
}
