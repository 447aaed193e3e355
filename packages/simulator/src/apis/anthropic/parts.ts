import { refuse } from "../../api-error.js";
import type { Part } from "../../billing/prefixes.js";
import { type Block, type PromptBody, resultBlocks } from "./body.js";

const MAX_BREAKPOINTS = 4;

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
	return JSON.stringify(content);
}
