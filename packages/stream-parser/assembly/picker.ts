// AssemblyScript, which build.js compiles to WebAssembly. One pass checks a line as JSON.parse would, and writes an
// entry for each value that the shape names. src/picker/view.ts reads the entries, whose 32-bit words are:
// kind, start, end, the next element of its array, the bytes of text in it, and then an object's entry for each key,
// or an array's first element. A count has its value in place of its start.
import { countSlots, findField, readShape, readSlot } from "./keys";
import { count, skipScalar, skipSpace } from "./scalars";
import { FAILED, find, hadEscape, QUOTE, skipString, textBytes } from "./strings";

export { recall } from "./recent";
export { copyUnescaped } from "./strings";
export { readTime } from "./time";

enum Kind {
	Json = 0,
	PlainString = 1,
	EscapedString = 2,
	Object = 3,
	Array = 4,
	Count = 5,
	Null = 6,
	True = 7,
	False = 8,
	Number = 9,
}

enum Outcome {
	Picked = 0,
	Blank = 1,
	Broken = 2,
	TooDeep = 3,
	TooLong = 4,
}

const NEWLINE: u8 = 0x0a;
const COMMA: u8 = 0x2c;
const COLON: u8 = 0x3a;
const OPEN_ARRAY: u8 = 0x5b;
const OPEN_OBJECT: u8 = 0x7b;
/** Each closing bracket's code is this far from its opening one's. */
const TO_CLOSE: u8 = 2;
const MAX_ENTRY_BYTES: usize = 1 << 28;

let outcome = Outcome.Picked;
let firstEntry: usize = 0;
let nextEntry: usize = 0;
let memoryEnd: usize = 0;

export function findFreeMemory(): usize {
	return __heap_base;
}

/** Returns the address of the line's "\n". The word at `entries` gets the outcome, and the line's own entry follows. */
export function pickLine(start: usize, shape: usize, entries: usize, maxDepth: i32): usize {
	firstEntry = nextEntry = entries + 4;
	memoryEnd = (<usize>memory.size()) << 16;
	const hasByteOrderMark = (load<u32>(start) & 0xffffff) === 0xbfbbef;
	let at = skipSpace(hasByteOrderMark ? start + 3 : start);
	if (load<u8>(at) === NEWLINE) outcome = Outcome.Blank;
	else {
		outcome = Outcome.Broken;
		at = pickValue(at, shape, maxDepth);
		if (at !== FAILED) at = skipSpace(at);
		if (at !== FAILED && load<u8>(at) === NEWLINE) outcome = Outcome.Picked;
		else at = findNewline(start);
	}
	store<i32>(entries, outcome);
	return at;
}

function pickValue(start: usize, shape: usize, depthLeft: i32): usize {
	const first = load<u8>(start);
	const opens = first === OPEN_OBJECT || first === OPEN_ARRAY;
	const slots: usize = !opens || shape === 0 ? 0 : first === OPEN_ARRAY ? 1 : countSlots(shape);
	const entry = nextEntry;
	nextEntry += 20 + slots * 4;
	if (nextEntry > memoryEnd && !growMemory()) return FAILED;
	for (let word = entry + 12; word < nextEntry; word += 4) store<u32>(word, 0);

	const before = textBytes;
	const end = opens ? walkMembers(start, shape, entry, depthLeft) : inline.always(skipLeaf(start));
	let kind = Kind.Json;
	if (first === QUOTE) kind = hadEscape ? Kind.EscapedString : Kind.PlainString;
	else if (opens) kind = shape === 0 ? Kind.Json : first === OPEN_ARRAY ? Kind.Array : Kind.Object;
	else if (first >= 0x61) kind = first === 0x6e ? Kind.Null : first === 0x74 ? Kind.True : Kind.False;
	else kind = count >= 0 ? Kind.Count : Kind.Number;
	store<i32>(entry, kind);
	store<u32>(entry, kind === Kind.Count ? count : <i32>start, 4);
	store<u32>(entry, end, 8);
	store<u32>(entry, textBytes - before, 16);
	return end;
}

/** An object or an array. With no shape it is only checked. */
function walkMembers(start: usize, shape: usize, entry: usize, depthLeft: i32): usize {
	if (depthLeft === 0) {
		outcome = Outcome.TooDeep;
		return FAILED;
	}
	const open = load<u8>(start);
	let link = entry + 20;
	let at = skipSpace(start + 1);
	if (load<u8>(at) === open + TO_CLOSE) return at + 1;
	while (true) {
		let field: usize = 0;
		if (open === OPEN_OBJECT) {
			const keyEnd = load<u8>(at) === QUOTE ? inline.always(skipString(at + 1)) : FAILED;
			if (keyEnd === FAILED) return FAILED;
			if (shape !== 0) field = inline.always(findField(shape, at + 1, keyEnd - 1));
			at = skipSpace(keyEnd);
			if (load<u8>(at) !== COLON) return FAILED;
			at = skipSpace(at + 1);
		}
		if (field !== 0) {
			// A repeated key takes the slot again, so the last one wins.
			store<u32>(entry + readSlot(field) * 4, nextEntry, 20);
			at = inline.always(pickValue(at, readShape(field), depthLeft - 1));
		} else if (open === OPEN_ARRAY && shape !== 0) {
			store<u32>(link, nextEntry);
			link = nextEntry + 12;
			at = pickValue(at, shape, depthLeft - 1);
		} else {
			const first = load<u8>(at);
			at =
				first === OPEN_OBJECT || first === OPEN_ARRAY
					? walkMembers(at, 0, 0, depthLeft - 1)
					: inline.always(skipLeaf(at));
		}
		if (at === FAILED) return FAILED;
		at = skipSpace(at);
		if (load<u8>(at) !== COMMA) return load<u8>(at) === open + TO_CLOSE ? at + 1 : FAILED;
		at = skipSpace(at + 1);
	}
}

function skipLeaf(start: usize): usize {
	return load<u8>(start) === QUOTE ? inline.always(skipString(start + 1)) : skipScalar(start);
}

function growMemory(): bool {
	const used = nextEntry - firstEntry;
	if (used > MAX_ENTRY_BYTES || memory.grow(<i32>(used >> 16) + 1) < 0) {
		outcome = Outcome.TooLong;
		return false;
	}
	memoryEnd = (<usize>memory.size()) << 16;
	return true;
}

function findNewline(from: usize): usize {
	let at = from;
	while (!v128.any_true(find(v128.load(at), NEWLINE))) at += 16;
	return at + ctz(i8x16.bitmask(find(v128.load(at), NEWLINE)));
}
