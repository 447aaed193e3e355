import { BLOCK_TOKENS, estimateTokens } from "../calls/tokens.js";
import { measureFile, type Reader, type Size } from "../files/file-tokens.js";
import { type FilePart, fromResultItem } from "../files/read-file.js";
import { type Message, outputText, type Part } from "./prompt-parts.js";

type Measure = Size & { hasFiles: boolean };

export function measure({ content }: Message, reader: Reader): Measure {
	const bytes = typeof content === "string" ? Buffer.byteLength(content) : (content as Part[]).reduce(addBytes, 0);
	const size = { bound: bytes, estimate: estimateTokens(bytes), hasFiles: false };
	return typeof content === "string" || content.every(isText) ? size : addFiles(size, content, reader);
}

function addFiles(size: Measure, parts: Part[], reader: Reader): Measure {
	for (const file of parts.flatMap(listFiles)) {
		const { bound, estimate } = measureFile(file, reader);
		size.bound += bound + 2 * BLOCK_TOKENS;
		size.estimate += estimate;
		size.hasFiles = true;
	}
	return size;
}

function addBytes(bytes: number, part: Part): number {
	return bytes + Buffer.byteLength(billedText(part));
}

function isText({ type }: Part): boolean {
	return type === "text";
}

function billedText(part: Part): string {
	if (part.type === "text") return part.text;
	if (part.type === "file") return part.filename ?? "";
	return part.type === "tool-result" ? part.toolCallId + part.toolName + outputText(part.output) : JSON.stringify(part);
}

function listFiles(part: Part): FilePart[] {
	if (part.type === "file") return [part as FilePart];
	if (part.type !== "tool-result" || part.output.type !== "content") return [];
	return part.output.value.filter(({ type }) => type !== "text").map(fromResultItem);
}
