import { BLOCK_TOKENS, estimateTokens } from "../calls/tokens.js";
import { measureFile, type Reader, type Size } from "../files/file-tokens.js";
import { type FilePart, fromResultItem } from "../files/read-file.js";
import { type Message, outputText, type Part } from "./prompt-parts.js";

export function measure({ content }: Message, reader: Reader): Size & { hasFiles: boolean } {
	let bytes = typeof content === "string" ? Buffer.byteLength(content) : 0;
	const size = { bound: 0, estimate: 0, hasFiles: false };
	for (const part of typeof content === "string" ? [] : content) {
		bytes += Buffer.byteLength(billedText(part));
		if (part.type === "text") continue;
		for (const file of listFiles(part)) {
			const { bound, estimate } = measureFile(file, reader);
			size.bound += bound + 2 * BLOCK_TOKENS;
			size.estimate += estimate;
			size.hasFiles = true;
		}
	}
	size.bound += bytes;
	size.estimate += estimateTokens(bytes);
	return size;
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
