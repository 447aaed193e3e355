import { createHash } from "node:crypto";
import { refuse } from "../../api-error.js";
import type { Part } from "../../billing/prefixes.js";
import { type Block, type PromptBody, resultBlocks } from "./body.js";

const MAX_BREAKPOINTS = 4;
/** About 1,600 tokens. */
const IMAGE_AS_BYTES = 6000;
/** How the base64 of each type begins. */
const IMAGE_SIGNATURES: Record<string, string> = {
	"image/png": "iVBOR",
	"image/jpeg": "/9j/",
	"image/gif": "R0lG",
	"image/webp": "UklG",
};

/** Claude Code's first system block changes from request to request, and the API keeps it out of the prompt. */
const BILLING_HEADER = "x-anthropic-billing-header:";

export interface BlockPart extends Part {
	thinking?: { where: string; signature: string | undefined };
}

/** In the order that the cache sees them: tools, system, messages. */
export function listParts({ tools, system, messages, cache_control }: PromptBody): BlockPart[] {
	const parts = [
		...tools.map(({ cache_control, ...tool }) => ({
			role: "tool",
			text: JSON.stringify(tool),
			breakpoint: cache_control?.ttl,
		})),
		...system.filter((block) => !block.text?.startsWith(BILLING_HEADER)).map((block) => toPart("system", block, "")),
		...messages.flatMap(({ role, content }, message) =>
			content.map((block, index) => toPart(role, block, `messages.${message}.content.${index}`)),
		),
	];
	const last = parts.at(-1);
	if (last) last.breakpoint ??= cache_control?.ttl;
	const lifetimes = parts.flatMap((part) => part.breakpoint ?? []);
	if (lifetimes.length > MAX_BREAKPOINTS) refuse(`At most ${MAX_BREAKPOINTS} blocks may have cache_control.`);
	if (lifetimes.includes("5m") && lifetimes.indexOf("5m") < lifetimes.lastIndexOf("1h"))
		refuse("A ttl='1h' cache_control block must not come after a ttl='5m' cache_control block.");
	return parts;
}

function toPart(role: string, block: Block, where: string): BlockPart {
	const part = { role, text: billedText(block), breakpoint: block.cache_control?.ttl };
	if (block.type === "tool_use" || block.type === "tool_result") return { ...part, run: block.type };
	if (block.type !== "thinking") return part;
	if (block.cache_control) refuse(`${where}.thinking.cache_control: Extra inputs are not permitted`);
	return { ...part, thinking: { where, signature: block.signature } };
}

function billedText(block: Block): string {
	const { cache_control: _, ...content } = block;
	if (block.type === "text") return block.text ?? "";
	if (block.type === "thinking") return block.thinking ?? "";
	if (block.type === "tool_result") return `${block.tool_use_id}${resultBlocks(block).map(billedText).join("")}`;
	if (block.type === "image") return imageAsText(block);
	return JSON.stringify(content);
}

/** An image is billed by its pixels and not by its bytes, so each is taken as one of the largest size. */
function imageAsText({ source }: Block): string {
	const { media_type = "", data } = typeof source === "object" ? source : {};
	if (data !== undefined && !data.startsWith(IMAGE_SIGNATURES[media_type] ?? "\0"))
		refuse(`image.source.base64: The image does not match its media type, ${media_type}`);
	return createHash("sha1")
		.update(JSON.stringify(source ?? null))
		.digest("hex")
		.padEnd(IMAGE_AS_BYTES);
}
