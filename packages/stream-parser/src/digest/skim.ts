import { isSpawnTool } from "../facts/content.js";
import { asRow, parseLine, type Row } from "../lines/json.js";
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
const NOT_ASCII = /[^ -~]/;

const shapes = new ReplyShapes();

/**
 * Gives a digester the same knowledge of usage as the full parse, for a fraction of the work.
 * `text` holds the line's bytes, one a character, since decoding UTF-8 costs as much as parsing does.
 */
export function skim(digester: FileDigester, { number, text }: Line): void {
	const start = text === null ? null : (CHAINED.exec(text) ?? BOOKKEEPING.exec(text));
	if (start && digester.digest.opened !== null && cannotMatter(start, digester.agentId)) return;
	if (!start && text?.startsWith('{"parentUuid":"') && takeReply(digester, text, number)) return;
	digester.addLine({ number, text: text && Buffer.from(text, "latin1").toString() });
}

function takeReply(digester: FileDigester, text: string, number: number): boolean {
	const shaped = shapes.read(text);
	const row = shaped ?? parseLine(text)?.[0];
	if (!row || !(shaped || isPlainReply(row)) || !digester.knowsProject(row)) return false;
	digester.addRows([row], number);
	// A 1.0 subagent's reply is placed by its parent's id, which a shape leaves unread.
	if (!shaped && (row.isSidechain !== true || row.agentId)) shapes.learn(row);
	return true;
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
	return keyEnd(text, '"total', 'Tokens"', 0) < 0 && keyEnd(text, '{"parent', 'Uuid"', 9) < 0;
}

/**
 * Where the next `head + tail` ends, or -1. A quote inside a JSON string is escaped, so a tool's output never matches.
 * The search is for the tail's capital letter, which is rare, and so runs at the speed of memory.
 */
function keyEnd(text: string, head: string, tail: string, from: number): number {
	const letter = tail.charAt(0);
	for (let at = text.indexOf(letter, from); at >= 0; at = text.indexOf(letter, at + 1)) {
		if (text.startsWith(tail, at) && text.endsWith(head, at)) return at + tail.length;
	}
	return -1;
}

/** A reply of which the digest keeps only ASCII, where bytes and characters are the same. */
function isPlainReply(row: Row): boolean {
	const { id, model, content, usage } = asRow(row.message);
	if (row.type !== "assistant" || typeof id !== "string" || id === "" || !Array.isArray(content)) return false;
	if (content.some((block) => isSpawnTool(block?.name))) return false;
	const { iterations } = asRow(usage);
	if (Array.isArray(iterations) && iterations.some((iteration) => iteration?.type !== "message")) return false;
	return (
		isAscii(id) &&
		isAscii(model) &&
		isAscii(row.sessionId) &&
		(row.isSidechain !== true || isAscii(row.agentId ?? row.uuid))
	);
}

function isAscii(value: unknown): boolean {
	return typeof value !== "string" || !NOT_ASCII.test(value);
}
