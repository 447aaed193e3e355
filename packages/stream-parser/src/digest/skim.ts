import { isSpawnTool } from "../facts/content.js";
import { asRow, asRows, parseLine, type Row } from "../lines/json.js";
import type { Line } from "../lines/splitter.js";
import type { FileDigester } from "./file-digester.js";

/** How Claude Code itself starts a row that is not the first of its thread. Any other start takes the full parse. */
const CHAINED = /^\{"parentUuid":"[\w-]*","isSidechain":(?:false|(true)),/;
const BOOKKEEPING = /^\{"type":"(?:api-request(?:-blob|-shape)?|file-history-snapshot|queue-operation|last-prompt)",/;
/** A quote inside a JSON string is escaped, so these match whole keys and values only, never a tool's output. */
const MARKS = /"(?:assistant|totalTokens|cost-state|agentId)"|\\u00[2-7]/g;
const NOT_ASCII = /[^ -~]/;

/**
 * Gives a digester the same knowledge of usage as the full parse, for a fraction of the work.
 * `line.text` holds the line's bytes, one a character, since decoding UTF-8 costs as much as parsing does.
 */
export function skim(digester: FileDigester, { number, text }: Line): void {
	if (text !== null && digester.digest.opened !== null && cannotMatter(text, digester.agentId)) return;
	const row = text?.startsWith('{"') ? parseLine(text)?.[0] : undefined;
	if (row && isPlainReply(row) && digester.knowsProject(row)) digester.addRows([row], number);
	else digester.addLine({ number, text: text && Buffer.from(text, "latin1").toString() });
}

/** True only for a row that is no reply, no spawn's result and no link in the chain of a subagent without an id. */
function cannotMatter(text: string, fileAgent: string | null): boolean {
	if (!text.endsWith("}") && !text.endsWith("}\r")) return false;
	const start = CHAINED.exec(text);
	// A row that a crash cut short has the next one on its own line.
	if (!start) return BOOKKEEPING.test(text) && !text.includes('{"parentUuid":');
	if (start[1] !== undefined && fileAgent === null) return false;
	MARKS.lastIndex = 0;
	while (MARKS.test(text)) {
		if (fileAgent === null || !text.startsWith(`"agentId":"${fileAgent}"`, MARKS.lastIndex - 9)) return false;
	}
	return true;
}

/** A reply of which the digest keeps only ASCII, where bytes and characters are the same. */
function isPlainReply(row: Row): boolean {
	const { id, model, content, usage } = asRow(row.message);
	if (row.type !== "assistant" || typeof id !== "string" || id === "") return false;
	const kept = [id, model, row.sessionId, row.requestSessionId, row.agentId, row.uuid, row.parentUuid];
	return (
		!kept.some((value) => typeof value === "string" && NOT_ASCII.test(value)) &&
		!asRows(content).some(({ name }) => isSpawnTool(name)) &&
		!asRows(asRow(usage).iterations).some(({ type }) => type !== "message")
	);
}
