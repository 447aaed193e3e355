import type { ToolResultOutput } from "@ai-sdk/provider-utils";
import { type FilePart, type GivenFile, readFile } from "../files/read-file.js";
import { type ToolResult, toolError } from "./tool.js";

/** As base64. No provider takes a larger request. */
const MOST_FILE_BYTES = 32 * 2 ** 20;

export function toText(value: unknown): string {
	const text: string | undefined = typeof value === "string" ? value : JSON.stringify(value);
	return text?.trim() ? text : "(no output)";
}

/** Reads what a tool's `toModelOutput` gave. */
export function fromModelOutput(given: unknown): ToolResult {
	const output = given as ToolResultOutput;
	if (output.type === "execution-denied") return toolError(output.reason ?? "The call was denied.");
	if (output.type !== "content") return { output: toText(output.value), isError: output.type.startsWith("error") };
	const text = output.value.flatMap((item) => (item.type === "text" ? item.text : [])).join("\n");
	const files = output.value.filter(({ type }) => type !== "text").map(toFile);
	if (files.length === 0) return { output: toText(text), isError: false };
	if (files.reduce((sum, { data }) => sum + data.length, 0) > MOST_FILE_BYTES) {
		return toolError("The result's files come to more than 32 MB, which is too much to send. Ask for less.");
	}
	const named = `[${files.map(({ mediaType }) => mediaType).join(", ")}]`;
	return { output: text.trim() ? text : named, files, isError: false };
}

/** With no more than the journal keeps, so that a resumed run sends the same. */
function toFile(item: GivenFile): FilePart {
	const { type, mediaType, data } = readFile(item);
	return { type, mediaType, data };
}
