import { readSync } from "node:fs";
import { Machine } from "./machine.js";
import type { Shape } from "./shape.js";
import { type Layout, layOut, readEntry } from "./view.js";

/** A file descriptor, bytes, or a function that fills the buffer and returns how much it wrote: 0 at the end. */
type PickInput = number | Uint8Array | ((into: Buffer) => number);

interface PickOptions {
	/** The offset of a line's first byte. A function's input is taken to begin there. */
	from?: number;
	to?: number;
	/** A longer line is passed over without being held. At most 256 MiB, which is the default. */
	maxLineBytes?: number;
}

/** One object, which changes with each line. */
export interface PickedLine {
	/** Counted from 1 at `from`, blank lines included. */
	number: number;
	start: number;
	/** Past the "\n". */
	end: number;
	/** False for a last line with no "\n", which its writer may still add to. */
	terminated: boolean;
	problem: "broken" | "too-deep" | "too-long" | undefined;
	/** Empty for a line that is too long. */
	text(): string;
}

/**
 * `row` reads like `JSON.parse` of the line, cut down to the shape, and is undefined if the line has a problem.
 * Its objects decode a key each time it is read, have no own keys, and last only for this call. Return false to stop.
 */
type LineVisitor = (row: unknown, line: Readonly<PickedLine>) => unknown;

/** The offset at which to resume, and the number of lines before it. A line with no "\n" is in neither. */
export interface PickResult {
	end: number;
	lines: number;
}

export interface Picker {
	pickLines(input: PickInput, visit: LineVisitor, options?: PickOptions): PickResult;
}

const MAX_LINE_BYTES = 256 * 2 ** 20;
/** WebAssembly's memory never shrinks, so a machine that a long line has stretched is let go. */
const MAX_IDLE_BYTES = 32 * 2 ** 20;
const READ_BYTES = 256 * 1024;
const NEWLINE = 0x0a;
const BLANK = 1;
const PROBLEMS = [undefined, undefined, "broken", "too-deep", "too-long"] as const;

export function createPicker(shape: Shape): Picker {
	const layout = layOut(shape);
	let idle: Machine | undefined;
	return {
		pickLines(input, visit, options = {}) {
			// Taken for the whole call, as a visitor may use this picker too.
			const machine = idle ?? new Machine(shape);
			idle = undefined;
			try {
				return walkLines(machine, layout, input, visit, options);
			} finally {
				machine.generation++;
				if (machine.bytes.length <= MAX_IDLE_BYTES) idle = machine;
			}
		},
	};
}

function walkLines(
	machine: Machine,
	layout: Layout,
	input: PickInput,
	visit: LineVisitor,
	{ from = 0, to = Number.POSITIVE_INFINITY, maxLineBytes = MAX_LINE_BYTES }: PickOptions,
): PickResult {
	const limit = Math.min(maxLineBytes, MAX_LINE_BYTES);
	const base = machine.input;
	let start = base;
	let newline = base;
	const text = () => (line.problem === "too-long" ? "" : machine.bytes.toString("utf8", start, newline));
	const line: PickedLine = { number: 0, start: from, end: from, terminated: true, problem: undefined, text };

	// The memory holds `held` bytes of an unfinished line, which end at the input's offset `position`.
	for (let position = from, held = 0; line.terminated; ) {
		if (held + READ_BYTES / 2 > machine.capacity) machine.reserve(machine.capacity * 2);
		const room = Math.max(0, Math.min(machine.capacity - held, READ_BYTES, to - position));
		let fresh = machine.bytes.subarray(base + held, base + held + room);
		fresh = fresh.subarray(0, room === 0 ? 0 : fill(fresh, input, position));
		position += fresh.length;
		let last = fresh.lastIndexOf(NEWLINE);
		if (fresh.length === 0) {
			if (position === line.end) break;
			machine.bytes[base + held] = NEWLINE;
			line.terminated = false;
			last = 0;
		}
		const filled = base + held + fresh.length;
		const stop = last < 0 ? base : base + held + last + 1;
		for (start = base; start < stop; start = newline + 1) {
			newline = machine.pickLine(start);
			line.number++;
			line.start = line.end;
			line.end = line.terminated ? position - (filled - newline - 1) : position;
			const isTooLong = line.end - line.start - Number(line.terminated) > limit;
			if (machine.outcome === BLANK && !isTooLong) continue;
			line.problem = isTooLong ? "too-long" : PROBLEMS[machine.outcome];
			const row = line.problem ? undefined : readEntry(machine, machine.root, layout);
			if (visit(row, line) === false) return findResumePoint(line);
		}
		held = position - line.end > limit ? 0 : filled - stop;
		if (held > 0 && stop > base) machine.bytes.copyWithin(base, stop, filled);
	}
	return findResumePoint(line);
}

function findResumePoint({ terminated, start, end, number }: PickedLine): PickResult {
	return terminated ? { end, lines: number } : { end: start, lines: number - 1 };
}

function fill(into: Buffer, input: PickInput, position: number): number {
	if (typeof input === "number") return readSync(input, into, 0, into.length, position);
	if (typeof input === "function") return input(into);
	const bytes = input.subarray(position, position + into.length);
	into.set(bytes);
	return bytes.length;
}
