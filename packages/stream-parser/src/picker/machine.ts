import { WASM } from "#picker-wasm";
import { encodeShape, type Shape } from "./shape.js";

/** How deep a line's objects and arrays may nest. Real lines stay under 30. */
export const MAX_NESTING = 1000;

/** Small enough to stay in the processor's cache between the read and the walk. */
const FIRST_CAPACITY = 256 * 1024;
/** The module loads 64 bytes at a time, and so reads past a line's end. */
const PADDING = 128;
const PAGE = 65536;
/** The longest text whose escapes the module reads. */
const TEXT_BYTES = 16 * 1024;

interface Exports {
	memory: { buffer: ArrayBuffer; grow(pages: number): number };
	findFreeMemory(): number;
	pickLine(start: number, shape: number, entries: number, maxDepth: number): number;
	recall(start: number, length: number): number;
	readTime(start: number, length: number): number;
	copyUnescaped(start: number, into: number, limit: number): number;
}

// TypeScript declares WebAssembly only along with the DOM.
declare const WebAssembly: {
	Module: new (bytes: Uint8Array) => object;
	Instance: new (module: object) => { exports: Exports };
};

let compiled: object | undefined;

/** One instance of the module. Its memory holds the shape, room for one text, the input, then the entries for the current line. */
export class Machine {
	/** Both are replaced when the memory grows. */
	bytes: Buffer = Buffer.alloc(0);
	words = new Int32Array(0);
	/** Where the input begins. */
	readonly input: number;
	capacity = 0;
	/** Counts lines, so that a view can tell that its own has gone. */
	generation = 0;
	/** Short texts that were decoded lately. `recall` gives the slot of one, or the complement of the slot to keep it in. */
	readonly recent = new Array<string>(1024).fill("");
	readonly recall: Exports["recall"];
	readonly readTime: Exports["readTime"];
	readonly #exports: Exports;
	readonly #shape: number;
	readonly #text: number;
	#entries = 0;

	constructor(shape: Shape) {
		compiled ??= new WebAssembly.Module(Buffer.from(WASM, "base64"));
		this.#exports = new WebAssembly.Instance(compiled).exports;
		this.recall = this.#exports.recall;
		this.readTime = this.#exports.readTime;
		this.#shape = align(this.#exports.findFreeMemory());
		const table = encodeShape(shape, this.#shape);
		this.#text = align(this.#shape + table.byteLength);
		this.input = this.#text + TEXT_BYTES + PADDING;
		this.reserve(FIRST_CAPACITY);
		this.words.set(table, this.#shape / 4);
	}

	/** Makes room for more input, and keeps what is there. */
	reserve(capacity: number): void {
		this.capacity = capacity;
		this.#entries = align(this.input + capacity + PADDING);
		const missing = this.#entries + PAGE - this.#exports.memory.buffer.byteLength;
		if (missing > 0) this.#exports.memory.grow(Math.ceil(missing / PAGE));
		this.#attach();
	}

	/** Walks the line that begins at `start`, and returns the address of its "\n". */
	pickLine(start: number): number {
		this.generation++;
		const end = this.#exports.pickLine(start, this.#shape, this.#entries, MAX_NESTING);
		if (this.words.length === 0) this.#attach();
		return end;
	}

	/** The string whose quote is at `start`, or at least its first `bytes`. Undefined where only `JSON.parse` can tell. */
	readString(start: number, bytes: number): string | undefined {
		const end = bytes > TEXT_BYTES ? 0 : this.#exports.copyUnescaped(start + 1, this.#text, bytes);
		return end === 0 ? undefined : this.bytes.toString(undefined, this.#text, end);
	}

	/** An `Outcome` of assembly/picker.ts. */
	get outcome(): number {
		return this.words[this.#entries >> 2] as number;
	}

	/** The index in `words` of the entry for the whole line. */
	get root(): number {
		return (this.#entries >> 2) + 1;
	}

	#attach(): void {
		this.bytes = Buffer.from(this.#exports.memory.buffer);
		this.words = new Int32Array(this.#exports.memory.buffer);
	}
}

function align(address: number): number {
	return Math.ceil(address / 64) * 64;
}
