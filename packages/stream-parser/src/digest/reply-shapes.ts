import { asRow, isRow, type Row } from "../lines/json.js";

const STRING = String.raw`"[^"\\\x00-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\x00-\x1f]*)*"`;
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?`;
const ASCII = String.raw`"[ !#-[\]-~]+"`;
const CONTENT = new RegExp(String.raw`(?=\[)${jsonPattern(4)}`, "y");
/** Stands for the content in a shape's pattern, where no key or literal can hold a raw line break. */
const CUT = "\n";

/** The values that a digest reads from a reply. Those of `LITERAL` keys are part of the shape, and the rest go unread. */
const CAPTURED = /^(id|model|stop_reason|timestamp|sessionId|requestSessionId|agentId|\w+_tokens|web_search_requests)$/;
const LITERAL = /^(type|speed)$/;

const MAX_SHAPES = 12;
/** Compiling a shape costs about as much as this many parses. */
const PARSES_PER_SHAPE = 100;
/** A longer line could overflow the stack that a regular expression backtracks on. */
const MAX_LENGTH = 200_000;

interface Slot {
	holder: Record<string, unknown>;
	key: string;
	token: string;
}

interface Shape {
	row: Row;
	head: RegExp;
	tail: RegExp;
	slots: Slot[];
}

/**
 * One release writes every reply with the same keys in the same order. A regular expression made from one such row
 * proves another to be sound JSON of that shape, and picks out its counts, in half the time that parsing takes.
 */
export class ReplyShapes {
	readonly #shapes: Shape[] = [];
	#parses = 0;

	/** The line's row, good until the next call. It has no content, and its unread values are another row's. */
	read(text: string): Row | undefined {
		if (text.length > MAX_LENGTH) return undefined;
		let [contentStart, contentEnd] = [0, 0];
		for (const { row, head, tail, slots } of this.#shapes) {
			const before = head.exec(text);
			if (!before) continue;
			if (contentStart !== before[0].length) {
				contentStart = CONTENT.lastIndex = before[0].length;
				if (!CONTENT.test(text)) return undefined;
				contentEnd = CONTENT.lastIndex;
			}
			tail.lastIndex = contentEnd;
			const after = tail.exec(text);
			if (!after) continue;
			fill(slots, 0, before);
			fill(slots, before.length - 1, after);
			return row;
		}
		return undefined;
	}

	/** Takes over a reply that had to be parsed. */
	learn(row: Row): void {
		if (++this.#parses % PARSES_PER_SHAPE !== 0) return;
		const slots: Slot[] = [];
		const message = Object.assign(asRow(row.message), { content: [] });
		const [head, tail] = shapePattern(row, message.content, slots).split(CUT);
		const shape = { row, head: new RegExp(`^${head}`), tail: new RegExp(`${tail}\\r?$`, "y"), slots };
		if (
			this.#shapes.some((known) => known.head.source === shape.head.source && known.tail.source === shape.tail.source)
		)
			return;
		if (this.#shapes.unshift(shape) > MAX_SHAPES) this.#shapes.pop();
	}
}

function fill(slots: Slot[], offset: number, match: RegExpExecArray): void {
	for (let group = 1; group < match.length; group++) {
		const [slot, token] = [slots[offset + group - 1] as Slot, match[group] as string];
		if (token === slot.token) continue;
		slot.token = token;
		// Parsing copies a string, where a slice would keep the whole chunk that it came from alive.
		slot.holder[slot.key] = token.startsWith('"') ? JSON.parse(token) : Number(token);
	}
}

function shapePattern(value: unknown, content: unknown, slots: Slot[]): string {
	if (value === content) return CUT;
	if (Array.isArray(value)) return `\\[${value.map((item) => shapePattern(item, content, slots)).join(",")}\\]`;
	if (!isRow(value)) return typeof value === "string" ? STRING : typeof value === "number" ? NUMBER : String(value);
	const fields = Object.entries(value).map(([key, item]) => {
		const scalar = typeof item === "string" || typeof item === "number";
		if (scalar && LITERAL.test(key)) return `${literal(key)}:${literal(item)}`;
		if (!scalar || !CAPTURED.test(key)) return `${literal(key)}:${shapePattern(item, content, slots)}`;
		slots.push({ holder: value, key, token: "" });
		return `${literal(key)}:(${typeof item === "string" ? ASCII : NUMBER})`;
	});
	return `\\{${fields.join(",")}\\}`;
}

function literal(value: unknown): string {
	return JSON.stringify(value).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** JSON as `JSON.stringify` writes it, to a depth, but for a call that spawns, whose input has to be read. */
function jsonPattern(depth: number): string {
	const scalar = `${STRING}|${NUMBER}|null|true|false`;
	if (depth === 0) return `(?:${scalar})`;
	const item = jsonPattern(depth - 1);
	const object = String.raw`\{(?:(?!"name":"(?:Agent|Task)")${STRING}:${item}(?:,(?=")|(?=\})))*\}`;
	return String.raw`(?:${scalar}|${object}|\[(?:${item}(?:,(?!\])|(?=\])))*\])`;
}
