import { estimateTokens } from "../calls/tokens.js";
import type { Profile } from "../setup/profile.js";
import { type Message, outputText, type Part } from "./prompt-parts.js";

/** In tokens: the most that something can come to, and what it likely does. */
export interface Size {
	bound: number;
	estimate: number;
}

export function measure({ content }: Message, _profile: Profile): Size {
	let bytes = 0;
	if (typeof content === "string") bytes = Buffer.byteLength(content);
	else for (const part of content) bytes += Buffer.byteLength(billedText(part));
	return { bound: bytes, estimate: estimateTokens(bytes) };
}

function billedText(part: Part): string {
	if (part.type === "text") return part.text;
	return part.type === "tool-result" ? part.toolCallId + part.toolName + outputText(part.output) : JSON.stringify(part);
}
