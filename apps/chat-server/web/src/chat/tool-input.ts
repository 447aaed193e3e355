export interface Field {
	name: string;
	text: string;
}

/** A call's input field by field: text as it would be written, with its lines, and anything else as JSON. */
export function listFields(input: unknown): Field[] {
	return Object.entries(input ?? {}).map(([name, value]) => ({
		name: spellOut(JSON.stringify(name).slice(1, -1)),
		text: spellOut(typeof value === "string" && value.trim() ? value : JSON.stringify(value, null, 2)),
	}));
}

/** Unseen characters could hide or reorder part of what the user agrees to. */
function spellOut(text: string): string {
	return text.replaceAll(
		/(?![\n\t]|\r\n)[\p{Cf}\p{Cc}\p{Cs}]/gu,
		(mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`,
	);
}
