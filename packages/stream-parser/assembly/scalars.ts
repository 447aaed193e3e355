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

/** A number, true, false or null. */
export function skipScalar(from: usize): usize {
	const word = load<u32>(from);
	if (word === 0x6c6c756e || word === 0x65757274) return from + 4; // null, true
	if (word === 0x736c6166) return load<u8>(from + 4) === 0x65 ? from + 5 : FAILED; // false

	let at = load<u8>(from) === 0x2d ? from + 1 : from;
	at = load<u8>(at) === 0x30 ? at + 1 : skipDigits(at);
	if (at !== FAILED && load<u8>(at) === 0x2e) at = skipDigits(at + 1);
	if (at === FAILED || (load<u8>(at) | 0x20) !== 0x65) return at;
	const sign = load<u8>(at + 1);
	return skipDigits(sign === 0x2b || sign === 0x2d ? at + 2 : at + 1);
}

function skipDigits(from: usize): usize {
	let at = from;
	while (<u32>load<u8>(at) - 0x30 < 10) at++;
	return at === from ? FAILED : at;
}
