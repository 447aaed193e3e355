import { formatCount } from "@fanmeter/metering/figures";
import { type AdviceCode, type Change, READER, type Setting } from "../types.js";

/** Edits, or words where there is more to do than an edit. */
type Remedy = Setting | Setting[] | string;

/** All that the advice knows of one client's settings. */
export interface Client {
	folder?: { usual: string; variable: string };
	/** A project's counterpart of a file of the user's, where that is not the same path without its `~/`. */
	inProject?: Record<string, string>;
	/** Agent types that only the user's own command starts. */
	startedByHand?: string[];
	remedies: Partial<Record<AdviceCode, (change: Change) => Remedy | null>>;
	/** Whether a part of the prefix, such as "mcp github", can be left out with no harm while it is not used. */
	canLeaveOut?: (part: string) => boolean;
}

/** A whole file's line of source is about this many tokens, and a model judges lines better than tokens. */
const TOKENS_A_LINE = 10;

export const READER_DESCRIPTION =
	"Reads and searches many files to answer a question, and reports briefly. It changes nothing.";
export const READER_PROMPT =
	"Answer the question by reading and searching. Change no file. Report only what the question needs, with paths and line numbers, so that nobody has to read the same files again.";

export function typeOf({ scope }: Change): string | null {
	return typeof scope === "object" ? scope.agent_type : null;
}

/** It can stand in a path, or in front matter, as it is. */
export function isPlainName(name: string | null | undefined): name is string {
	return typeof name === "string" && /^\w[\w.-]*$/.test(name);
}

export function nameParts({ parts = [] }: Change, kind: string): string[] {
	return parts.flatMap((part) => (part.startsWith(`${kind} `) ? part.slice(kind.length + 1) : []));
}

export function readingRule({ tokens = 0, turns }: Change, agent = READER): string {
	const when = turns === undefined ? "When" : `During my first ${turns} messages of a session, when`;
	const size = `${formatCount(tokens)} tokens (about ${formatCount(tokens / TOKENS_A_LINE)} lines)`;
	return `${when} you expect to read or search more than ${size} of files that you will not edit, give the question to the ${agent} subagent, and work from its report.`;
}

export function inlineRule(change: Change): string {
	const type = typeOf(change);
	if (type !== null) return `Do not start ${type} subagents.`;
	return `Do work that takes about ${change.turns} rounds of tool calls or fewer yourself, without a subagent.`;
}

export function startOneFirst(change: Change): string {
	return `When you start several ${typeOf(change)} subagents, start one first, and the others in your next reply.`;
}

export function packInto(place: string): string {
	return `Run \`fanmeter pack --out context.txt\`, and put that text ${place}. Start one sibling before the others.`;
}

export function compactBeforeBreak(command: string): string {
	return `Type ${command} before you leave for an hour or more, or start a new session when you come back.`;
}

export function compareWithColleague(what: string): string {
	return `Compare your ${what} with a colleague's, and take out what you do not need.`;
}
