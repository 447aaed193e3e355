import { createHash } from "node:crypto";
import { ApiError } from "../api-error.js";
import { type Block, type PromptBody, resultBlocks } from "../request/body.js";

const MAX_BREAKPOINTS = 4;

/** Claude Code's first system block changes from request to request, and the API keeps it out of the prompt. */
const BILLING_HEADER = "x-anthropic-billing-header:";

export type Lifetime = "5m" | "1h";

/** A prompt from its start to the end of one block. */
export interface Prefix {
	key: string;
	tokens: number;
	breakpoint: Lifetime | undefined;
}

interface Part {
	role: string;
	text: string;
	breakpoint: Lifetime | undefined;
}

export function countTokens(text: string, bytesPerToken: number): number {
	return Math.ceil(Buffer.byteLength(text) / bytesPerToken);
}

/** One prefix for each block, in the order that the cache sees them: tools, system, messages. */
export function listPrefixes(body: PromptBody, bytesPerToken: number): Prefix[] {
	const hash = createHash("sha1").update(body.model);
	let tokens = 0;
	const prefixes = listParts(body).map(({ role, text, breakpoint }) => {
		tokens += countTokens(text, bytesPerToken);
		hash.update(`\0${role}:${text.length}:`).update(text);
		return { key: hash.copy().digest("base64"), tokens, breakpoint };
	});
	const last = prefixes.at(-1);
	if (last) last.breakpoint ??= body.cache_control?.ttl;
	if (prefixes.filter((prefix) => prefix.breakpoint).length > MAX_BREAKPOINTS) {
		throw new ApiError(400, `At most ${MAX_BREAKPOINTS} blocks may have cache_control.`);
	}
	return prefixes;
}

function listParts({ tools, system, messages }: PromptBody): Part[] {
	return [
		...tools.map(({ cache_control, ...tool }) => ({
			role: "tool",
			text: JSON.stringify(tool),
			breakpoint: cache_control?.ttl,
		})),
		...system.filter((block) => !block.text?.startsWith(BILLING_HEADER)).map((block) => toPart("system", block)),
		...messages.flatMap(({ role, content }) => content.map((block) => toPart(role, block))),
	];
}

function toPart(role: string, block: Block): Part {
	return { role, text: billedText(block), breakpoint: block.cache_control?.ttl };
}

function billedText(block: Block): string {
	const { cache_control: _, ...content } = block;
	if (block.type === "text") return block.text ?? "";
	if (block.type === "tool_result") return `${block.tool_use_id}${resultBlocks(block).map(billedText).join("")}`;
	return JSON.stringify(content);
}
