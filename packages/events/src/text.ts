const CAPTION_LENGTH = 200;
const NOT_ASCII = /[\u0080-\uffff]+/g;

/** The start of a text on one line, to know a session or an agent by. */
export function caption(text: string): string {
	const line = text
		.slice(0, CAPTION_LENGTH * 4)
		.trim()
		.replace(/\s{2,}|[^\S ]/g, " ");
	return line.slice(0, CAPTION_LENGTH).replace(/[\ud800-\udbff]$/, "");
}

/** The UTF-8 bytes of a text, or of all the texts and keys in a JSON value. How the JSON was spelled plays no part. */
export function countBytes(value: unknown): number {
	let bytes = 0;
	const pending = [value];
	while (pending.length > 0) {
		const next = pending.pop();
		if (typeof next === "string") bytes += countUtf8(next);
		else if (Array.isArray(next)) for (const item of next) pending.push(item);
		else if (typeof next === "object" && next !== null) for (const entry of Object.entries(next)) pending.push(entry);
	}
	return bytes;
}

function countUtf8(text: string): number {
	let bytes = text.length;
	for (const run of text.match(NOT_ASCII) ?? []) {
		for (let at = 0; at < run.length; at++) {
			const code = run.charCodeAt(at);
			// Each half of a surrogate pair stands for two of its four bytes.
			bytes += code < 0x800 || (code & 0xf800) === 0xd800 ? 1 : 2;
		}
	}
	return bytes;
}

/** Our simulator marks the ids of its replies and calls, so that a history shows where it came from. */
export function isSimulatedId(id: string): boolean {
	return /^((msg|resp|gen|toolu|call)_|chatcmpl-)sim_/.test(id);
}
