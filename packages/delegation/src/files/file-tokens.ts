import { inflateSync } from "node:zlib";
import { estimateTokens } from "../calls/tokens.js";
import type { Limits } from "../setup/limits.js";
import { type FilePart, isUrl } from "./read-file.js";

/** In tokens: the most that something can come to, and what it likely does. */
export interface Size {
	bound: number;
	estimate: number;
}

export interface Reader {
	limits: Pick<Limits, "maxImageTokens" | "maxFileTokens">;
	model: { id: string; window: number };
}

/** Providers scale a larger image down. GPT-4o mini counts one at 33 times the tokens, to charge GPT-4o's price for it. */
const MOST_IMAGE_TOKENS = 16_000;
const MOST_IMAGE_TOKENS_4O_MINI = 50_000;
const LIKELY_IMAGE_TOKENS = 1600;
const LIKELY_PAGE_TOKENS = 2500;
const WIDEST_WINDOW = 1_000_000;
const MOST_INFLATED_BYTES = 16 * 2 ** 20;

/** A provider refuses a prompt past the window and bills nothing, so no file can come to more than that. */
export function measureFile({ data, mediaType }: FilePart, { limits, model }: Reader): Size {
	const imageTokens =
		limits.maxImageTokens ?? (model.id.includes("gpt-4o-mini") ? MOST_IMAGE_TOKENS_4O_MINI : MOST_IMAGE_TOKENS);
	if (mediaType.startsWith("image/"))
		return { bound: imageTokens, estimate: Math.min(imageTokens, LIKELY_IMAGE_TOKENS) };
	const isHere = !isUrl(data);
	if (isHere && mediaType.startsWith("text/")) {
		const bytes = Buffer.byteLength(data, "base64");
		return { bound: bytes, estimate: estimateTokens(bytes) };
	}
	const most = limits.maxFileTokens ?? (Number.isFinite(model.window) ? model.window : WIDEST_WINDOW);
	const pages = isHere && mediaType === "application/pdf" ? countPages(Buffer.from(data, "base64")) : 0;
	const bound = Math.min(most, pages * imageTokens || Infinity);
	return { bound, estimate: Math.min(bound, (pages || 1) * LIKELY_PAGE_TOKENS) };
}

/** Zero where that cannot be told, as in an encrypted file. Pages may stand in compressed streams of objects. */
function countPages(pdf: Buffer): number {
	const text = pdf.toString("latin1");
	const count = (objects: string): number => objects.match(/\/Type\s*\/Page(?![a-z])/g)?.length ?? 0;
	let pages = count(text);
	let room = MOST_INFLATED_BYTES;
	try {
		for (const { index, 0: opening } of text.matchAll(/\/ObjStm[\s\S]{0,500}?stream\r?\n/g)) {
			const objects = inflateSync(pdf.subarray(index + opening.length), { maxOutputLength: room });
			room -= objects.length;
			pages += count(objects.toString("latin1"));
		}
	} catch {
		return 0;
	}
	return pages;
}
