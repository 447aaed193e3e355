import { MAIN } from "../facts/fact.js";
import type { Line } from "../lines/splitter.js";
import type { FileDigester } from "./file-digester.js";
import { ReplyShapes } from "./reply-shapes.js";

/**
 * How Claude Code starts a row that is no reply and not the first of its thread. Any other start is parsed.
 * Its repeats are bounded, or a long line could overflow the stack.
 */
const CHAINED =
	/^\{"parentUuid":"[\w-]*","isSidechain":(?:false|(true)),(?:"\w+":"[^"\\]*(?:\\.[^"\\]*){0,99}",){0,20}?"(?:type":"(?:user|system|attachment|(progress))",|attachment":\{)/;
const BOOKKEEPING = /^\{"type":"(?:api-request(?:-blob|-shape)?|file-history-snapshot|queue-operation|last-prompt)",/;

const shapes = new ReplyShapes();

/**
 * Gives a digester the same knowledge of usage as the full parse, for a fraction of the work.
 * `text` holds the line's bytes, one a character, since decoding UTF-8 costs as much as parsing does.
 */
export function skim(digester: FileDigester, { number, text }: Line): void {
	if (text !== null && takeUnparsed(digester, text)) return;
	digester.addLine({ number, text: text && Buffer.from(text, "latin1").toString() }, (row) => {
		if (row.parentUuid !== undefined) shapes.learn(row);
	});
}

function takeUnparsed(digester: FileDigester, text: string): boolean {
	const start = CHAINED.exec(text) ?? BOOKKEEPING.exec(text);
	if (start) return digester.digest.opened !== null && cannotMatter(start, digester.agentId);
	const reply = shapes.read(text, digester.agentId ?? MAIN);
	return reply !== undefined && digester.addShaped(reply);
}

/** True only for a whole row that is no spawn's result, names no other agent, and is no link in a 1.0 subagent's chain. */
function cannotMatter({ input: text, 1: sidechain, 2: progress }: RegExpExecArray, fileAgent: string | null): boolean {
	if (!text.endsWith("}") && !text.endsWith("}\r")) return false;
	if (sidechain !== undefined && fileAgent === null) return false;
	const own = fileAgent === null || progress !== undefined ? null : `:"${fileAgent}"`;
	for (let at = keyEnd(text, '"agent', 'Id"', 0); at > 0; at = keyEnd(text, '"agent', 'Id"', at)) {
		if (own === null || !text.startsWith(own, at)) return false;
	}
	// A row that a crash cut short has the next one on its own line.
	return keyEnd(text, '"total', 'Tokens"', 0) < 0 && keyEnd(text, '{"parent', 'Uuid"', 10) < 0;
}

/**
 * Where the next `head + tail` ends, or -1. A quote inside a JSON string is escaped, so a tool's output never matches.
 * The search is for the tail, whose first letter is a rare capital, and so runs at the speed of memory.
 */
function keyEnd(text: string, head: string, tail: string, from: number): number {
	for (let at = text.indexOf(tail, from); at >= 0; at = text.indexOf(tail, at + 1)) {
		if (text.endsWith(head, at)) return at + tail.length;
	}
	return -1;
}
