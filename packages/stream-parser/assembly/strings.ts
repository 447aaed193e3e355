// A function that walks text takes the address of its first byte, and returns the address past its last, or FAILED.
// Every line ends in "\n", which no token may hold, so none of them needs to know where the line ends.
export const FAILED: usize = 0;

export const QUOTE: u8 = 0x22;
export const BACKSLASH: u8 = 0x5c;
const ODD_BITS: u64 = (u64.MAX_VALUE / 3) << 1;

/** Whether the last string that was skipped may hold an escape. */
export let hadEscape = false;
/** The UTF-8 bytes of all strings so far, once their escapes are read. Only differences of it mean anything. */
export let textBytes: usize = 0;

/** `start` is past the opening quote. Keys and most values are short, and have no escape. */
export function skipString(start: usize): usize {
	hadEscape = false;
	let at = start;
	do {
		const bytes = v128.load(at);
		const found = i8x16.bitmask(v128.or(findStops(bytes), find(bytes, BACKSLASH)));
		if (found !== 0) {
			at += ctz(found);
			break;
		}
		at += 16;
	} while (at < start + 48);
	const end = load<u8>(at) === QUOTE ? at + 1 : skipLongString(at);
	textBytes += end - 1 - start;
	return end;
}

/** Takes 64 bytes a step, as masks with a bit for each byte, so that the escapes in source code cost no branches. */
function skipLongString(from: usize): usize {
	let carry: u64 = 0;
	let at = from;
	while (true) {
		const a = v128.load(at);
		const b = v128.load(at, 16);
		const c = v128.load(at, 32);
		const d = v128.load(at, 48);
		let stops = toMask(findStops(a), findStops(b), findStops(c), findStops(d));
		const slashes = toMask(find(a, BACKSLASH), find(b, BACKSLASH), find(c, BACKSLASH), find(d, BACKSLASH));
		if ((slashes | carry) !== 0) {
			// In a run of backslashes every other one escapes. A borrow through the run finds which (Langdale and Lemire).
			const starts = slashes & ~carry;
			const codes = (((starts << 1) | ODD_BITS) - starts) ^ ODD_BITS;
			let escaped = codes ^ (slashes | carry);
			carry = (codes & slashes) >> 63;
			stops &= ~escaped;
			escaped &= (stops & -stops) - 1;
			if (escaped !== 0) hadEscape = true;
			textBytes -= <usize>popcnt(escaped);
			let rare = escaped & ~(slashes | toMask(findCommon(a), findCommon(b), findCommon(c), findCommon(d)));
			for (; rare !== 0; rare &= rare - 1) {
				const letter = at + <usize>ctz(rare);
				const code = readEscape(letter);
				if (code < 0) return FAILED;
				if (load<u8>(letter) === 0x75) textBytes -= 5 - countUtf8(code);
			}
		}
		if (stops !== 0) {
			const stop = at + <usize>ctz(stops);
			return load<u8>(stop) === QUOTE ? stop + 1 : FAILED;
		}
		at += 64;
	}
}

/** Each half of a surrogate pair stands for two of its four bytes. */
function countUtf8(code: i32): usize {
	return code < 0x80 ? 1 : code < 0x800 || (code & 0xf800) === 0xd800 ? 2 : 3;
}

/** The code that the escape stands for, or -1 if JSON has no such escape. `at` is past the backslash. */
export function readEscape(at: usize): i32 {
	const letter = load<u8>(at);
	if (letter === QUOTE || letter === BACKSLASH || letter === 0x2f) return letter;
	if (letter === 0x62) return 8;
	if (letter === 0x74) return 9;
	if (letter === 0x6e) return 10;
	if (letter === 0x66) return 12;
	if (letter === 0x72) return 13;
	if (letter !== 0x75) return -1;
	let code = 0;
	for (let index: usize = 1; index <= 4; index++) {
		const digit = <u32>load<u8>(at + index);
		if (digit - 0x30 < 10) code = code * 16 + digit - 0x30;
		else if ((digit | 0x20) - 0x61 < 6) code = code * 16 + (digit | 0x20) - 0x57;
		else return -1;
	}
	return code;
}

export function find(bytes: v128, byte: u8): v128 {
	return i8x16.eq(bytes, i8x16.splat(<i8>byte));
}

/** A quote ends a string, and a control character breaks it. */
function findStops(bytes: v128): v128 {
	return v128.or(find(bytes, QUOTE), i8x16.eq(i8x16.min_u(bytes, i8x16.splat(0x1f)), bytes));
}

/** The letters of \n, \t and \". */
function findCommon(bytes: v128): v128 {
	return v128.or(v128.or(find(bytes, 0x6e), find(bytes, 0x74)), find(bytes, QUOTE));
}

function toMask(a: v128, b: v128, c: v128, d: v128): u64 {
	const low = <u32>(i8x16.bitmask(a) | (i8x16.bitmask(b) << 16));
	const high = <u32>(i8x16.bitmask(c) | (i8x16.bitmask(d) << 16));
	return <u64>low | ((<u64>high) << 32);
}

export function areEqual(left: usize, right: usize, length: usize): bool {
	for (let done: usize = 0; done < length; done += 16) {
		const differing = ~i8x16.bitmask(i8x16.eq(v128.load(left + done), v128.load(right + done)));
		if (<usize>ctz(differing) < min<usize>(length - done, 16)) return false;
	}
	return true;
}

/**
 * Copies the bytes of a string that has been checked, with its escapes read, until at least `limit` are written. Returns
 * the address past them, or FAILED at an escape beyond ASCII, which clients write only for broken text.
 */
export function copyUnescaped(start: usize, into: usize, limit: usize): usize {
	let at = start;
	let to = into;
	while (to < into + limit) {
		const bytes = v128.load(at);
		v128.store(to, bytes);
		const plain = <usize>ctz(i8x16.bitmask(v128.or(find(bytes, QUOTE), find(bytes, BACKSLASH))) | 0x10000);
		at += plain;
		to += plain;
		if (plain === 16) continue;
		if (load<u8>(at) === QUOTE) break;
		const code = readEscape(at + 1);
		if (code > 0x7f) return FAILED;
		store<u8>(to++, code);
		at += load<u8>(at + 1) === 0x75 ? 6 : 2;
	}
	return to;
}
