import { MAX_LINE_BYTES } from "../limits.js";
import { BadRowError, parseLine, type Row } from "./json.js";
import type { LineFormat, Output } from "./source.js";

export type Origin = Pick<LineFormat, "source" | "stream" | "abridged">;

/** An output that is told whose facts come next. */
export interface Sink extends Output {
	origin: Origin;
}

/** A format by its place in the list, and its state. */
export type RouterState = { format: number; state: unknown }[];

/** Gives each row to the format that knows it, so that files of any kinds may be joined. */
export class RowRouter {
	/** In the order they were met. */
	readonly states: RouterState;
	readonly #formats: LineFormat[];
	readonly #path: string;
	readonly #sink: Sink;

	constructor(formats: LineFormat[], path: string, sink: Sink, states: RouterState = []) {
		this.#formats = formats;
		this.#path = path;
		this.#sink = sink;
		this.states = states;
	}

	/** The format of the first row that had one. */
	get first(): LineFormat | undefined {
		const [first] = this.states;
		return first && this.#formats[first.format];
	}

	/** Takes a format as the file's first, before any row has been read. */
	expect(format: LineFormat): void {
		this.#start(this.#formats.indexOf(format));
	}

	/** Offers a row to the first format alone. */
	addToFirst(row: Row): boolean {
		return this.#read(row, this.states[0] as RouterState[number]);
	}

	/** False for a row that no format knows. `assumed` is tried on such a row while no format has been met. */
	add(row: Row, assumed?: LineFormat): boolean {
		if (this.states.some((started) => this.#read(row, started))) return true;
		const format = this.#formats.findIndex((one) => one.recognises(row));
		if (format >= 0)
			return !this.states.some((started) => started.format === format) && this.#read(row, this.#start(format));
		if (!assumed || this.states.length > 0) return false;
		if (!this.#read(row, this.#start(this.#formats.indexOf(assumed)))) this.states.pop();
		return this.states.length > 0;
	}

	finish(): void {
		for (const { format, state } of this.states) this.#select(format).finish?.(state, this.#sink, this.#path);
	}

	#start(format: number): RouterState[number] {
		const started = { format, state: this.#select(format).start(this.#path) };
		this.states.push(started);
		return started;
	}

	#read(row: Row, { format, state }: RouterState[number]): boolean {
		return this.#select(format).read(row, state, this.#sink);
	}

	#select(index: number): LineFormat {
		const format = this.#formats[index] as LineFormat;
		this.#sink.origin = format;
		return format;
	}
}

/** Hands over the rows of a line. Returns why the line was lost, if it was and could have held usage. */
export function readLine(text: string | null, onRow: (row: Row) => void): string | null {
	if (text === null) return `it is longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`;
	const rows = parseLine(text);
	if (rows === null) return text.includes("{") ? "it is not whole JSON" : null;
	try {
		for (const row of rows) onRow(row);
		return null;
	} catch (error) {
		if (error instanceof BadRowError) return error.message;
		throw error;
	}
}
