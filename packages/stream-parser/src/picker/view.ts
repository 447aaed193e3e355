import { countBytes } from "@fanmeter/events";
import type { Machine } from "./machine.js";
import type { Shape } from "./shape.js";

// The kinds and the words of an entry, as assembly/picker.ts writes them.
const PLAIN_STRING = 1;
const SCALAR = 2;
const OBJECT = 3;
const ARRAY = 4;
const START = 1;
const END = 2;
const NEXT = 3;
const TEXT_BYTES = 4;
const SLOTS = 5;
const QUOTE = 0x22;
const MAX_RECALLED_BYTES = 64;

// Symbols, so that no key of a row can clash with them.
const MACHINE = Symbol("machine");
const ENTRY = Symbol("entry");
const GENERATION = Symbol("generation");
const LAYOUT = Symbol("layout");

/** A shape, by the numbers of its keys: the word of an object's entry that holds each, and the layout inside it. */
export interface Layout {
	words: Uint16Array;
	inner: Layout[];
}

type Fields = Readonly<Record<string, unknown>>;

/** An object of the current line. All shapes share this class, so that V8 sees one type at each read. */
class View {
	declare [MACHINE]: Machine;
	declare [ENTRY]: number;
	declare [GENERATION]: number;
	declare [LAYOUT]: Layout;
	constructor(machine: Machine, entry: number, layout: Layout) {
		this[MACHINE] = machine;
		this[ENTRY] = entry;
		this[GENERATION] = machine.generation;
		this[LAYOUT] = layout;
	}
}

const MAX_KEYS = 1024;
const keyNumbers = new Map<string, number>();

export function layOut(shape: Shape, known = new Map<Shape, Layout>()): Layout {
	const layout: Layout = known.get(shape) ?? { words: new Uint16Array(MAX_KEYS), inner: new Array(MAX_KEYS) };
	if (known.has(shape)) return layout;
	known.set(shape, layout);
	for (const [slot, [key, inner]] of Object.entries(shape).entries()) {
		const number = keyNumbers.get(key) ?? defineKey(key);
		layout.words[number] = SLOTS + slot;
		layout.inner[number] = inner === true ? layout : layOut(inner, known);
	}
	return layout;
}

function defineKey(key: string): number {
	const number = keyNumbers.size;
	if (number === MAX_KEYS)
		throw new RangeError(`Cannot pick "${key}": all shapes together have ${MAX_KEYS} keys at most.`);
	keyNumbers.set(key, number);
	Object.defineProperty(View.prototype, key, {
		get(this: View) {
			return readEntry(this[MACHINE], findEntry(this, number), this[LAYOUT].inner[number] as Layout);
		},
	});
	return number;
}

/** 0 for a key that is absent. */
function findEntry(view: View, key: number): number {
	const machine = view[MACHINE];
	if (machine.generation !== view[GENERATION]) refuseStale();
	const word = view[LAYOUT].words[key] as number;
	return word === 0 ? 0 : (machine.words[view[ENTRY] + word] as number) >> 2;
}

/** `countBytes` of a key's value, which a picked row knows without decoding it. */
export function measure(row: Fields, key: string): number {
	if (!(row instanceof View)) return countBytes(row[key]);
	const entry = findEntry(row, keyNumbers.get(key) as number);
	return entry === 0 ? 0 : (row[MACHINE].words[entry + TEXT_BYTES] as number);
}

/** Whether a key's value is a text, without decoding it. */
export function holdsText(row: Fields, key: string): boolean {
	if (!(row instanceof View)) return typeof row[key] === "string";
	const entry = findEntry(row, keyNumbers.get(key) as number);
	return entry !== 0 && row[MACHINE].bytes[row[MACHINE].words[entry + START] as number] === QUOTE;
}

/** A key's text, of which a picked row decodes no more than the start that `bytes` of JSON spell. */
export function readStart(row: Fields, key: string, bytes: number): string {
	if (!holdsText(row, key)) return "";
	if (!(row instanceof View) || measure(row, key) <= bytes) return row[key] as string;
	const start = row[MACHINE].words[findEntry(row, keyNumbers.get(key) as number) + START] as number;
	const cut = row[MACHINE].bytes.toString(undefined, start, start + bytes);
	// The cut may fall inside an escape.
	return JSON.parse(`${cut.replace(/\\+(u.{0,3})?$/, "")}"`);
}

/**
 * Every read of a key ends here. It is one long function because V8 copies a short one into each caller, and compiling
 * all those copies took a fifth of a scan's time.
 */
export function readEntry(machine: Machine, entry: number, layout: Layout): unknown {
	if (entry === 0) return undefined;
	const { words, bytes } = machine;
	const kind = words[entry];
	const start = words[entry + START] as number;
	const end = words[entry + END] as number;
	if (kind === PLAIN_STRING) {
		const length = end - start - 2;
		if (length === 0 || length > MAX_RECALLED_BYTES) return bytes.toString(undefined, start + 1, end - 1);
		const slot = machine.recall(start + 1, length);
		if (slot >= 0) return machine.recent[slot];
		const text = bytes.toString(undefined, start + 1, end - 1);
		machine.recent[~slot] = text;
		return text;
	}
	if (kind === OBJECT) return new View(machine, entry, layout);
	if (kind === ARRAY) {
		const first = (words[entry + SLOTS] as number) >> 2;
		if (first === 0) return [];
		const elements = [readEntry(machine, first, layout)];
		for (let at = (words[first + NEXT] as number) >> 2; at !== 0; at = (words[at + NEXT] as number) >> 2) {
			elements.push(readEntry(machine, at, layout));
		}
		return elements;
	}
	if (kind !== SCALAR) return JSON.parse(bytes.toString(undefined, start, end));
	const letter = bytes[start];
	if (letter === 0x6e) return null;
	if (letter === 0x74 || letter === 0x66) return letter === 0x74;
	let count = 0;
	for (let at = start; at < end; at++) {
		const digit = (bytes[at] as number) - 0x30;
		// Up to 15 digits add up exactly.
		if (digit < 0 || digit > 9 || at - start === 15) return Number(bytes.toString("latin1", start, end));
		count = count * 10 + digit;
	}
	return count;
}

/** All of a picked value, as plain data that may be kept. A value that holds no view is returned as it is. */
export function whole(value: unknown): unknown {
	if (Array.isArray(value)) return value.map(whole);
	if (!(value instanceof View)) return value;
	const { bytes, words, generation } = value[MACHINE];
	if (generation !== value[GENERATION]) refuseStale();
	return JSON.parse(bytes.toString(undefined, words[value[ENTRY] + START], words[value[ENTRY] + END]));
}

function refuseStale(): never {
	throw new Error("A picked object was read after its line had passed. Keep its values, or whole(object).");
}
