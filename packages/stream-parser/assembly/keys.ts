// Reads the table that src/picker/shape.ts writes. A shape is its number of keys, then for each key length the first
// field of that length. A field is the next field of that length, its slot, its own shape, and its name.
import { areEqual, BACKSLASH, hadEscape, readEscape } from "./strings";

const MAX_KEY_BYTES: usize = 63;
const unescaped = memory.data(96);

export function countSlots(shape: usize): usize {
	return load<u32>(shape);
}

export function readSlot(field: usize): usize {
	return load<u32>(field, 4);
}

/** Zero for a value that is taken whole. */
export function readShape(field: usize): usize {
	return load<u32>(field, 8);
}

/** The field for the key that was just skipped, or zero. */
export function findField(shape: usize, start: usize, end: usize): usize {
	const key = hadEscape ? unescaped : start;
	const length = hadEscape ? unescapeKey(start, end) : end - start;
	if (length > MAX_KEY_BYTES) return 0;
	let field = <usize>load<u32>(shape + length * 4, 4);
	while (field !== 0 && !inline.always(areEqual(field + 12, key, length))) field = load<u32>(field);
	return field;
}

/** Returns the key's length. Names in a shape are ASCII, so any other character is written as one that matches none. */
function unescapeKey(start: usize, end: usize): usize {
	let length: usize = 0;
	for (let at = start; at < end && length <= MAX_KEY_BYTES; at++) {
		let code = <i32>load<u8>(at);
		if (code === BACKSLASH) {
			code = readEscape(++at);
			if (load<u8>(at) === 0x75) at += 4;
		}
		store<u8>(unescaped + length++, min(code, 0xff));
	}
	return length;
}
