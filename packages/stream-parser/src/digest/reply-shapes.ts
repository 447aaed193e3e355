import type { RequestRecord } from "@fanmeter/events";
import { requestIdOf } from "../facts/request-id.js";
import { readSpeed, usageOf } from "../facts/usage.js";
import { asRow, type Row } from "../lines/json.js";
import { CONTENT, type ShapePattern, shapePattern } from "./shape-pattern.js";
import { digits, Texts, Times } from "./tokens.js";

const MAX_SHAPES = 12;
/** Compiling a shape costs about as much as this many parses. */
const PARSES_PER_SHAPE = 100;
/** A longer line could overflow the stack that a regular expression backtracks on. */
const MAX_LENGTH = 200_000;

const content = new RegExp(CONTENT, "y");

interface Shape {
	pattern: ShapePattern;
	head: RegExp;
	tail: RegExp;
	/** What the last match captured, by group. A field that the shape lacks reads as "" or 0. */
	tokens: string[];
	counts: number[];
	speed: RequestRecord["speed"];
	sidechain: boolean;
	forked: boolean;
}

export interface ShapedReply {
	record: RequestRecord;
	/** True when the row says that it came from another session. */
	copied: boolean;
	/** The bytes of `cwd` as JSON, or none. Few lines need it, so it is left unread. */
	projectToken: string;
}

/**
 * One release writes every reply with the same keys in the same order. A regular expression made from one such row
 * proves another to be sound JSON of that shape, and its request is then read with no row ever built.
 */
export class ReplyShapes {
	readonly #shapes: Shape[] = [];
	readonly #ids = new Texts();
	readonly #models = new Texts();
	readonly #sessions = new Texts();
	readonly #agents = new Texts();
	readonly #times = new Times();
	#parses = 0;

	/** `text` holds the line's bytes. `fileThread` made the request, unless the row is of a sidechain. */
	read(text: string, fileThread: string): ShapedReply | undefined {
		if (text.length > MAX_LENGTH) return undefined;
		const shapes = this.#shapes;
		let contentStart = 0;
		for (let rank = 0; rank < shapes.length; rank++) {
			const shape = shapes[rank] as Shape;
			const before = shape.head.exec(text);
			if (!before) continue;
			if (contentStart !== before[0].length) {
				contentStart = content.lastIndex = before[0].length;
				if (!content.test(text)) return undefined;
			}
			shape.tail.lastIndex = content.lastIndex;
			const after = shape.tail.exec(text);
			if (!after) continue;
			if (rank > 0) shapes.unshift(...shapes.splice(rank, 1));
			fill(shape, 0, before);
			fill(shape, before.length - 1, after);
			return this.#replyOf(shape, fileThread);
		}
		return undefined;
	}

	/** Notes a row that had to be parsed. */
	learn(row: Row): void {
		if (row.type !== "assistant" || this.#parses++ % PARSES_PER_SHAPE !== 0) return;
		const pattern = shapePattern(row);
		if (!pattern) return;
		const { head, tail } = pattern;
		if (this.#shapes.some((known) => known.pattern.head === head && known.pattern.tail === tail)) return;
		const slots = Object.keys(pattern.groups).length + 1;
		const shape = {
			pattern,
			head: new RegExp(`^${head}`),
			tail: new RegExp(`${tail}\\r?$`, "y"),
			tokens: new Array(slots).fill(""),
			counts: new Array(slots).fill(0),
			speed: readSpeed(asRow(asRow(row.message).usage)),
			sidechain: row.isSidechain === true,
			forked: row.forkedFrom !== undefined,
		};
		if (this.#shapes.unshift(shape) > MAX_SHAPES) this.#shapes.pop();
	}

	#replyOf(shape: Shape, fileThread: string): ShapedReply | undefined {
		const { groups } = shape.pattern;
		const token = (group: number): string => shape.tokens[group] as string;
		const count = (group: number): number => shape.counts[group] as number;
		const time = this.#times.read(token(groups.time));
		if (Number.isNaN(time)) return undefined;
		const record: RequestRecord = {
			request_id: this.#ids.read(token(groups.id)),
			time,
			session_id: this.#sessions.read(token(groups.session)),
			agent_id: shape.sidechain ? this.#agents.read(token(groups.agent)) : fileThread,
			model: this.#models.read(token(groups.model)),
			speed: shape.speed,
			usage: usageOf({
				input: count(groups.input),
				written: count(groups.written),
				minutes: count(groups.minutes),
				hour: count(groups.hour),
				read: count(groups.read),
				output: count(groups.output),
			}),
			exact: groups.stopReason !== 0 && token(groups.stopReason) !== "null",
		};
		record.request_id = requestIdOf(record.request_id, record.usage);
		const searches = count(groups.searches);
		if (searches > 0) record.web_searches = searches;
		const moved = groups.requestSession !== 0 && token(groups.requestSession) !== token(groups.session);
		return { record, copied: shape.forked || moved, projectToken: token(groups.project) };
	}
}

function fill({ tokens, counts }: Shape, offset: number, match: string[]): void {
	for (let group = 1; group < match.length; group++) {
		const token = match[group] as string;
		if (token[0] === '"' || token[0] === "n") tokens[offset + group] = token;
		else counts[offset + group] = digits(token);
	}
}
