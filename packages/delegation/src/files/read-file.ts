// The engine holds a file as version 3 of the provider interface does, with its data as text: base64, or a URL.
import type { LanguageModelV3FilePart, LanguageModelV3ToolResultOutput } from "@ai-sdk/provider";
import { isObject } from "../agents/reply.js";

export type FilePart = LanguageModelV3FilePart & { data: string };
export type ResultItem = Extract<LanguageModelV3ToolResultOutput, { type: "content" }>["value"][number];

/** An image or a file of either major, in a message or in a tool's result. */
export interface GivenFile {
	type: string;
	data?: unknown;
	image?: unknown;
	url?: unknown;
	mediaType?: string;
	filename?: string;
	providerOptions?: unknown;
}

/** By how their base64 begins. Anthropic refuses an image whose stated type is not its own. */
const SIGNATURES = {
	iVBOR: "image/png",
	"/9j/": "image/jpeg",
	R0lG: "image/gif",
	UklG: "image/webp",
	JVBER: "application/pdf",
};
const DATA_URL = /^data:([^;,]*)[^,]*?(;base64)?,/;

/** Throws for a file that only a provider has, under an id. */
export function readFile({ type, data, image, url, mediaType, filename, providerOptions }: GivenFile): FilePart {
	const source = toText(data ?? image ?? url);
	const [prefix, ownType, isBase64] = DATA_URL.exec(source) ?? [""];
	const rest = source.slice(prefix.length);
	const content = prefix && !isBase64 ? Buffer.from(decodeURIComponent(rest)).toString("base64") : rest;
	const stated = ownType || mediaType || (type.startsWith("image") ? "image" : "application/octet-stream");
	const found = Object.entries(SIGNATURES).find(([start]) => content.startsWith(start))?.[1];
	const part = {
		type: "file",
		data: content,
		mediaType: (!stated.startsWith("text") && found) || (stated.includes("/") ? stated : `${stated}/*`),
		...(filename && { filename }),
		...(isObject(providerOptions) && { providerOptions }),
	};
	return part as FilePart;
}

/** Base64 has no colon. */
export function isUrl(data: string): boolean {
	return /^[a-z][\w+.-]{0,15}:/i.test(data);
}

export function toResultItem({ data, mediaType, filename }: FilePart): ResultItem {
	const kind = mediaType.startsWith("image") ? "image" : "file";
	const fields = { mediaType, ...(filename && { filename }) };
	return isUrl(data) ? { type: `${kind}-url`, url: data, ...fields } : { type: `${kind}-data`, data, ...fields };
}

/** Of an item that `toResultItem` made. */
export function fromResultItem(item: ResultItem): FilePart {
	const { data, url, mediaType, filename } = item as GivenFile;
	return { type: "file", data: data ?? url, mediaType, ...(filename && { filename }) } as FilePart;
}

function toText(given: unknown): string {
	if (typeof given === "string") return given;
	if (given instanceof URL) return given.href;
	if (given instanceof Uint8Array || given instanceof ArrayBuffer)
		return Buffer.from(new Uint8Array(given)).toString("base64");
	if (isObject(given) && given.type === "text") return Buffer.from(String(given.text)).toString("base64");
	if (isObject(given) && (given.type === "data" || given.type === "url")) return toText(given.data ?? given.url);
	throw new TypeError("a file needs its data or a URL, since the size of one that only a provider has is not known");
}
