import { asRow, parseLine } from "../json.js";

/** The lines that Codex puts before a command's or a script's own output. */
const HEADER =
	/^(?:(?:Chunk ID|Wall time|Process|Exit code|Script|Original token count|Total output lines)\b.*\n){1,6}Output:\n?/;
export const HEADER_BYTES = 256;
const FAILED = /^(?:Process exited with code|Exit code:) -?[1-9]|^Script (?:failed|error)/m;

/** A tool's own text, and whether it failed. Codex keeps no flag for that, and says it in the wrapping. */
export function unwrapResult(text: string): { output: string; isError: boolean } {
	const header = HEADER.exec(text)?.[0];
	if (header !== undefined) return { output: text.slice(header.length), isError: FAILED.test(header) };
	const { output, metadata } = asRow(text.startsWith('{"output":') ? parseLine(text)?.[0] : null);
	const { exit_code } = asRow(metadata);
	if (typeof output === "string" && typeof exit_code === "number") return { output, isError: exit_code !== 0 };
	return { output: text, isError: /^(Wall time.*\n)?aborted\b/.test(text) };
}
