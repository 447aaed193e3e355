import { MAIN } from "../facts/fact.js";
import type { Line } from "../lines/splitter.js";
import type { FileDigester } from "./file-digester.js";
import { ReplyShapes } from "./reply-shapes.js";
import { decode } from "./tokens.js";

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
	digester.addLine({ number, text: text && decode(text) }, (row) => {
		if (row.parentUuid !== undefined) shapes.learn(row);
	});
}

function takeUnparsed(digester: FileDigester, text: string): boolean {
	const start = CHAINED.exec(text) ?? BOOKKEEPING.exec(text);
	if (start) return digester.digest.opened !== null && cannotMatter(start, digester.agentId);
	const reply = shapes.read(text, digester.agentId ?? MAIN);
	if (reply) digester.addShaped(reply);
	return reply !== undefined;
}

/**
 * True only for a whole row that is no spawn's result, names no other agent, and is no link in a 1.0 subagent's chain.
 * A quote inside a JSON string is escaped, so a tool's output never matches a key. Each search begins at a capital
 * letter, which is rare, and so runs at the speed of memory.
 */
function cannotMatter({ input: text, 1: sidechain, 2: progress }: RegExpExecArray, fileAgent: string | null): boolean {
	if (!text.endsWith("}") && !text.endsWith("}\r")) return false;
	if (sidechain !== undefined && fileAgent === null) return false;
	const own = fileAgent === null || progress !== undefined ? null : `Id":"${fileAgent}"`;
	// Every chained row names its session, so one that does not was cut at a brace.
	let whole = !text.startsWith('{"p');
	for (let at = text.indexOf('Id"'); at >= 0; at = text.indexOf('Id"', at + 1)) {
		if (text.endsWith('"agent', at) && (own === null || !text.startsWith(own, at))) return false;
		whole ||= text.endsWith('"session', at);
	}
	return whole && !text.includes('Tokens"') && !holdsNextRow(text);
}

/** A row that a crash cut short has the next one on its own line. */
function holdsNextRow(text: string): boolean {
	for (let at = text.indexOf('Uuid"', 10); at >= 0; at = text.indexOf('Uuid"', at + 1)) {
		if (text.endsWith('"parent', at)) return true;
	}
	return false;
}
