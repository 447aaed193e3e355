/** Allowances for what a provider wraps around each block, and for the system prompt that it adds for tool use. */
export const BLOCK_TOKENS = 32;
export const FRAMING_TOKENS = 768;

/** No token is shorter than a byte. */
export function tokenBound(text: string): number {
	return Buffer.byteLength(text) + BLOCK_TOKENS;
}

/** On the high side for prose, and about right for code and for Chinese or Japanese. */
export function estimateTokens(bytes: number): number {
	return Math.ceil(bytes / 3);
}
