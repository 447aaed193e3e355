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
const SLOTS = 4;

// Symbols, so that no key of a row can clash with them.
const MACHINE = Symbol("machine");
const ENTRY = Symbol("entry");
const GENERATION = Symbol("generation");
const IS_VIEW = Symbol("is view");

/** An object of the current line. Its prototype has a getter for each key of its shape. */
interface View {
	[MACHINE]: Machine;
	[ENTRY]: number;
	[GENERATION]: number;
}

export type ViewClass = new (machine: Machine, entry: number) => View;

export function defineView(shape: Shape, defined = new Map<Shape, ViewClass>()): ViewClass {
	const known = defined.get(shape);
	if (known) return known;
	class ShapeView implements View {
		declare [MACHINE]: Machine;
		declare [ENTRY]: number;
		declare [GENERATION]: number;
		constructor(machine: Machine, entry: number) {
			this[MACHINE] = machine;
			this[ENTRY] = entry;
			this[GENERATION] = machine.generation;
		}
	}
	defined.set(shape, ShapeView);
	Object.defineProperty(ShapeView.prototype, IS_VIEW, { value: true });
	for (const [slot, [key, inner]] of Object.entries(shape).entries()) {
		const InnerView = inner === true ? ShapeView : defineView(inner, defined);
		Object.defineProperty(ShapeView.prototype, key, {
			get(this: View) {
				const machine = checkCurrent(this);
				const address = machine.words[this[ENTRY] + SLOTS + slot] as number;
				return address === 0 ? undefined : readEntry(machine, address >> 2, InnerView);
			},
		});
	}
	return ShapeView;
}

export function readEntry(machine: Machine, entry: number, ObjectView: ViewClass): unknown {
	const { words } = machine;
	const start = words[entry + START] as number;
	const end = words[entry + END] as number;
	switch (words[entry]) {
		case PLAIN_STRING:
			return machine.decode(start + 1, end - 1);
		case SCALAR:
			return readScalar(machine.bytes, start, end);
		case OBJECT:
			return new ObjectView(machine, entry);
		case ARRAY: {
			const elements: unknown[] = [];
			for (let at = words[entry + SLOTS] as number; at !== 0; at = words[(at >> 2) + NEXT] as number) {
				elements.push(readEntry(machine, at >> 2, ObjectView));
			}
			return elements;
		}
		default:
			return JSON.parse(machine.bytes.toString(undefined, start, end));
	}
}

/** All of a picked value, as plain data that may be kept. A value that holds no view is returned as it is. */
export function whole(value: unknown): unknown {
	if (Array.isArray(value)) return value.map(whole);
	if (typeof value !== "object" || value === null || !(IS_VIEW in value)) return value;
	const view = value as unknown as View;
	const { bytes, words } = checkCurrent(view);
	return JSON.parse(bytes.toString(undefined, words[view[ENTRY] + START], words[view[ENTRY] + END]));
}

function checkCurrent(view: View): Machine {
	const machine = view[MACHINE];
	if (machine.generation === view[GENERATION]) return machine;
	throw new Error("A picked object was read after its line had passed. Keep its values, or whole(object).");
}

function readScalar(bytes: Buffer, start: number, end: number): number | boolean | null {
	const first = bytes[start];
	if (first === 0x6e) return null;
	if (first === 0x74 || first === 0x66) return first === 0x74;
	let count = 0;
	for (let at = start; at < end; at++) {
		const digit = (bytes[at] as number) - 0x30;
		// Up to 15 digits add up exactly.
		if (digit < 0 || digit > 9 || at - start === 15) return Number(bytes.toString("latin1", start, end));
		count = count * 10 + digit;
	}
	return count;
}
