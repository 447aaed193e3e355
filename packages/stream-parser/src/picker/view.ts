import { countBytes } from "@fanmeter/events";
import type { Machine } from "./machine.js";
import type { Shape } from "./shape.js";

// The kinds and the words of an entry, as assembly/picker.ts writes them.
const PLAIN_STRING = 1;
const ESCAPED_STRING = 2;
const OBJECT = 3;
const ARRAY = 4;
const COUNT = 5;
const NULL = 6;
const TRUE = 7;
const FALSE = 8;
const START = 1;
const END = 2;
const NEXT = 3;
const TEXT_BYTES = 4;
const SLOTS = 5;
const NUMBER = 9;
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
			return readKey(this, number);
		},
	});
	return number;
}

/**
 * Every read of a key ends here. It is one long function because V8 copies a short one into each caller, and compiling
 * all those copies took a fifth of a scan's time.
 */
function readKey(view: View, key: number): unknown {
	const machine = view[MACHINE];
	const entry = findEntry(view, key);
	if (entry === 0) return undefined;
	const { words } = machine;
	const kind = words[entry];
	const start = words[entry + START] as number;
	if (kind === COUNT) return start;
	if (kind === PLAIN_STRING) {
		const end = words[entry + END] as number;
		const length = end - start - 2;
		if (length === 0 || length > MAX_RECALLED_BYTES) return machine.bytes.toString(undefined, start + 1, end - 1);
		const slot = machine.recall(start + 1, length);
		if (slot >= 0) return machine.recent[slot];
		const text = machine.bytes.toString(undefined, start + 1, end - 1);
		machine.recent[~slot] = text;
		return text;
	}
	if (kind === ESCAPED_STRING) {
		return machine.readString(start, words[entry + TEXT_BYTES] as number) ?? parseEntry(machine, entry);
	}
	if (kind === NUMBER) return Number(machine.bytes.toString(undefined, start, words[entry + END]));
	if (kind === NULL) return null;
	if (kind === TRUE || kind === FALSE) return kind === TRUE;
	const layout = view[LAYOUT].inner[key] as Layout;
	if (kind === OBJECT) return new View(machine, entry, layout);
	if (kind !== ARRAY) return parseEntry(machine, entry);
	const first = (words[entry + SLOTS] as number) >> 2;
	if (first === 0) return [];
	const elements = [readEntry(machine, first, layout)];
	for (let at = (words[first + NEXT] as number) >> 2; at !== 0; at = (words[at + NEXT] as number) >> 2) {
		elements.push(readEntry(machine, at, layout));
	}
	return elements;
}

/** A line or an array's element, which is nearly always an object. */
export function readEntry(machine: Machine, entry: number, layout: Layout): unknown {
	return machine.words[entry] === OBJECT ? new View(machine, entry, layout) : parseEntry(machine, entry);
}

function parseEntry({ words, bytes }: Machine, entry: number): unknown {
	if (words[entry] === COUNT) return words[entry + START];
	return JSON.parse(bytes.toString(undefined, words[entry + START], words[entry + END]));
}

/** 0 for a key that is absent. */
function findEntry(view: View, key: number): number {
	const machine = view[MACHINE];
	if (machine.generation !== view[GENERATION]) refuseStale();
	const word = view[LAYOUT].words[key] as number;
	return word === 0 ? 0 : (machine.words[view[ENTRY] + word] as number) >> 2;
}

function findNamed(view: View, key: string): number {
	return findEntry(view, keyNumbers.get(key) as number);
}

/** `countBytes` of a key's value, which a picked row knows without decoding it. */
export function measure(row: Fields, key: string): number {
	if (!(row instanceof View)) return countBytes(row[key]);
	const entry = findNamed(row, key);
	return entry === 0 ? 0 : (row[MACHINE].words[entry + TEXT_BYTES] as number);
}

/** Whether a key's value is a text, without decoding it. */
export function holdsText(row: Fields, key: string): boolean {
	if (!(row instanceof View)) return typeof row[key] === "string";
	const entry = findNamed(row, key);
	const kind = row[MACHINE].words[entry];
	return entry !== 0 && (kind === PLAIN_STRING || kind === ESCAPED_STRING);
}

/** A key's text, or of a picked row at least its first `bytes`. What follows those may be broken. */
export function readStart(row: Fields, key: string, bytes: number): string {
	if (!holdsText(row, key)) return "";
	if (!(row instanceof View) || measure(row, key) <= bytes) return row[key] as string;
	const machine = row[MACHINE];
	return machine.readString(machine.words[findNamed(row, key) + START] as number, bytes) ?? (row[key] as string);
}

/** `Date.parse` of a key's text, and NaN for any other value. */
export function parseTime(row: Fields, key: string): number {
	if (row instanceof View) {
		const machine = row[MACHINE];
		const entry = findNamed(row, key);
		const start = (machine.words[entry + START] as number) + 1;
		const isPlain = entry !== 0 && machine.words[entry] === PLAIN_STRING;
		const time = isPlain ? machine.readTime(start, (machine.words[entry + END] as number) - start - 1) : Number.NaN;
		if (!Number.isNaN(time)) return time;
	}
	const text = row[key];
	return typeof text === "string" ? Date.parse(text) : Number.NaN;
}

/** All of a picked value, as plain data that may be kept. A value that holds no view is returned as it is. */
export function whole(value: unknown): unknown {
	if (Array.isArray(value)) return value.map(whole);
	if (!(value instanceof View)) return value;
	if (value[MACHINE].generation !== value[GENERATION]) refuseStale();
	return parseEntry(value[MACHINE], value[ENTRY]);
}

function refuseStale(): never {
	throw new Error("A picked object was read after its line had passed. Keep its values, or whole(object).");
}
