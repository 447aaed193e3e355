import { createHash } from "node:crypto";

export type Lifetime = "5m" | "1h";

/** One block of a prompt, as it is billed. */
export interface Part {
	role: string;
	text: string;
	breakpoint: Lifetime | undefined;
	/** Neighbours of one run take a single position in the cache's lookback. */
	run?: string;
}

/** A prompt from its start to the end of one block. */
export interface Prefix {
	key: string;
	tokens: number;
	position: number;
	breakpoint: Lifetime | undefined;
}

export function countTokens(text: string, bytesPerToken: number): number {
	return Math.ceil(Buffer.byteLength(text) / bytesPerToken);
}

/** A block of an API that caches unasked, where a later request may read up to the end of any block. */
export function cachedPart(role: string, content: unknown): Part {
	return { role, text: typeof content === "string" ? content : JSON.stringify(content), breakpoint: "5m" };
}

export function listPrefixes(model: string, parts: Part[], bytesPerToken: number): Prefix[] {
	const hash = createHash("sha1").update(model);
	let tokens = 0;
	let position = 0;
	return parts.map(({ role, text, breakpoint, run }, index) => {
		if (run === undefined || run !== parts[index - 1]?.run) position++;
		tokens += countTokens(text, bytesPerToken);
		hash.update(`\0${role}:${text.length}:`).update(text);
		return { key: hash.copy().digest("base64"), tokens, position, breakpoint };
	});
}
