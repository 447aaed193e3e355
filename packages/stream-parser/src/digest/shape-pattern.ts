import { asRow, asRows, isRow, type Row } from "../lines/json.js";

const STRING = String.raw`"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\x00-\x1f]*)*"`;
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?`;
/** A string without escapes, whose bytes are its characters. */
const ASCII = String.raw`"[ !#-[\]-~]+"`;
const COUNT = String.raw`0|[1-9]\d{0,8}`;
const TIME = String.raw`"\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z"`;

/** A reply's content, unless a block may be a call that spawns, whose input has to be read. */
export const CONTENT = arrayOf(objectOf(`(?!"name":(?:"Agent"|"Task"|(?!${ASCII})))${ASCII}`, jsonTo(4)));

/** What a digest reads from a reply: where it lies, and the only spelling that is read without the parser. */
const FIELDS = {
	id: ["/message/id", ASCII],
	model: ["/message/model", `(?!"<synthetic>")${ASCII}`],
	stopReason: ["/message/stop_reason", `null|${ASCII}`],
	input: ["/message/usage/input_tokens", COUNT],
	written: ["/message/usage/cache_creation_input_tokens", COUNT],
	minutes: ["/message/usage/cache_creation/ephemeral_5m_input_tokens", COUNT],
	hour: ["/message/usage/cache_creation/ephemeral_1h_input_tokens", COUNT],
	read: ["/message/usage/cache_read_input_tokens", COUNT],
	output: ["/message/usage/output_tokens", COUNT],
	searches: ["/message/usage/server_tool_use/web_search_requests", COUNT],
	time: ["/timestamp", TIME],
	session: ["/sessionId", ASCII],
	requestSession: ["/requestSessionId", ASCII],
	agent: ["/agentId", ASCII],
	project: ["/cwd", STRING],
} as const;
const SPELLINGS = new Map<string, string>(Object.values(FIELDS));
/** These values, like every null and boolean, are part of the shape. */
const LITERAL = /\/(type|speed)$/;

/** Stands for the content, since no key or literal can hold a raw line break. */
const CUT = "\n";
const MAX_PATH_LENGTH = 200;
const MAX_PATTERN_LENGTH = 20_000;

export interface ShapePattern {
	/** What comes before the content, and after it. */
	head: string;
	tail: string;
	/** Counted from 1 through the head and on through the tail. 0 for a field that the shape lacks. */
	groups: Record<keyof typeof FIELDS, number>;
}

/** Matches only sound JSON with this row's keys, in its order. Null unless each such line is one request, placed by itself. */
export function shapePattern(row: Row): ShapePattern | null {
	const { content, usage } = asRow(row.message);
	if (row.type !== "assistant" || content === undefined || !isRow(usage)) return null;
	if (asRows(usage.iterations).some(({ type }) => type !== "message")) return null;
	const paths: string[] = [];
	const pattern = patternOf(row, "", paths);
	const entries = Object.entries(FIELDS).map(([field, [path]]) => [field, paths.indexOf(path) + 1]);
	const groups: ShapePattern["groups"] = Object.fromEntries(entries);
	// A 1.0 subagent's reply has no agent id, and is placed by the chain of its parents.
	const placed = groups.session && groups.time && (row.isSidechain !== true || groups.agent);
	if (!placed || !groups.id || !groups.model || pattern.length > MAX_PATTERN_LENGTH) return null;
	const [head = "", tail = ""] = pattern.split(CUT);
	return { head, tail, groups };
}

function patternOf(value: unknown, path: string, captured: string[]): string {
	if (path === "/message/content") return CUT;
	if (path.length > MAX_PATH_LENGTH) return "(?!)";
	if (SPELLINGS.has(path)) {
		captured.push(path);
		return `(${SPELLINGS.get(path)})`;
	}
	if (Array.isArray(value)) return `\\[${value.map((item) => patternOf(item, `${path}/*`, captured)).join(",")}\\]`;
	if (isRow(value)) {
		const fields = Object.entries(value).map(
			([key, item]) => `${literal(key)}:${patternOf(item, `${path}/${key.replaceAll("/", "?")}`, captured)}`,
		);
		return `\\{${fields.join(",")}\\}`;
	}
	if (typeof value === "string" && !LITERAL.test(path)) return STRING;
	return typeof value === "number" ? NUMBER : literal(value);
}

function literal(value: unknown): string {
	return JSON.stringify(value).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** JSON as `JSON.stringify` writes it, to a depth. */
function jsonTo(depth: number): string {
	const scalar = `${STRING}|${NUMBER}|null|true|false`;
	if (depth === 1) return `(?:${scalar})`;
	const item = jsonTo(depth - 1);
	return `(?:${scalar}|${objectOf(STRING, item)}|${arrayOf(item)})`;
}

function objectOf(key: string, item: string): string {
	return String.raw`\{(?:${key}:${item}(?:,(?=")|(?=\})))*\}`;
}

function arrayOf(item: string): string {
	return String.raw`\[(?:${item}(?:,(?!\])|(?=\])))*\]`;
}
