import { FAILED } from "./strings";

/** Clients write no spaces, so the usual case is one comparison, which the compiler inlines. */
export function skipSpace(at: usize): usize {
	return load<u8>(at) > 0x20 ? at : skipSpaces(at);
}

function skipSpaces(from: usize): usize {
	let at = from;
	for (let byte = load<u8>(at); byte === 0x20 || byte === 0x09 || byte === 0x0d; ) byte = load<u8>(++at);
	return at;
}

/** The last number that was skipped, if it is whole, not negative and below a billion. Otherwise -1. */
export let count: i32 = -1;

/** A number, true, false or null. */
export function skipScalar(from: usize): usize {
	const word = load<u32>(from);
	if (word === 0x6c6c756e || word === 0x65757274) return from + 4; // null, true
	if (word === 0x736c6166) return load<u8>(from + 4) === 0x65 ? from + 5 : FAILED; // false

	const digits = load<u8>(from) === 0x2d ? from + 1 : from;
	count = 0;
	const whole = load<u8>(digits) === 0x30 ? digits + 1 : skipDigits(digits);
	let at = whole;
	if (at !== FAILED && load<u8>(at) === 0x2e) at = skipDigits(at + 1);
	if (at !== FAILED && (load<u8>(at) | 0x20) === 0x65) {
		const sign = load<u8>(at + 1);
		at = skipDigits(sign === 0x2b || sign === 0x2d ? at + 2 : at + 1);
	}
	if (digits !== from || at !== whole || at - from > 9) count = -1;
	return at;
}

function skipDigits(from: usize): usize {
	let at = from;
	let value = 0;
	for (; <u32>load<u8>(at) - 0x30 < 10; at++) value = value * 10 + load<u8>(at) - 0x30;
	count = value;
	return at === from ? FAILED : at;
}
