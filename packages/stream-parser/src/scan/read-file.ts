import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import type { Digest } from "../digest/digest.js";
import { agentOfFile, FileDigester } from "../digest/file-digester.js";
import { type Outline, outlineOf } from "../digest/outline.js";
import { skim } from "../digest/skim.js";
import type { Fact } from "../facts/fact.js";
import { parseLine, type Row } from "../lines/json.js";
import { type Line, LineSplitter } from "../lines/splitter.js";

/** Bytes that are not in a file, such as standard input. */
export interface ByteSource {
	name: string;
	chunks: AsyncIterable<Uint8Array>;
}

/** What is known of a file, or why nothing is. The index gives an outline alone. */
export type Outcome =
	| { outline: Outline; digest?: Digest; problem?: undefined }
	| { outline?: undefined; digest?: undefined; problem: string };

const UTF16 = 'it is UTF-16, as Windows PowerShell\'s ">" writes. Save it as UTF-8 (Set-Content -Encoding utf8)';

// Small enough that each chunk's text dies young, which keeps the heap small.
const chunk = Buffer.allocUnsafe(96 * 1024);

/** With `facts`, every line is parsed in full and its facts are kept there. Without, only what bears on usage is. */
export function digestFile(path: string, facts: Fact[] | null): Outcome {
	let file: number | undefined;
	try {
		file = openSync(path, "r");
		const reader = new ChunkReader(path, facts);
		for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
			if (!reader.push(chunk.subarray(0, size))) return { problem: UTF16 };
		}
		return reader.end(readMeta(path));
	} catch (error) {
		return { problem: causeOf(error) };
	} finally {
		if (file !== undefined) closeSync(file);
	}
}

export async function digestBytes({ name, chunks }: ByteSource, facts: Fact[] | null): Promise<Outcome> {
	const reader = new ChunkReader(name, facts);
	for await (const bytes of chunks) {
		if (!reader.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) return { problem: UTF16 };
	}
	return reader.end({});
}

export function metaPathOf(path: string): string | null {
	return agentOfFile(path) === null ? null : `${path.slice(0, -".jsonl".length)}.meta.json`;
}

/** The system's words for a failed file operation. Any other error is a bug, and is passed on. */
export function causeOf(error: unknown): string {
	const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
	if (cause === undefined) throw error;
	return cause;
}

/** Older releases write none, and the spawning call says the same. */
function readMeta(path: string): Row {
	const metaPath = metaPathOf(path);
	try {
		return (metaPath !== null && parseLine(readFileSync(metaPath, { encoding: "utf8" }))?.[0]) || {};
	} catch {
		return {};
	}
}

class ChunkReader {
	readonly #lines = new LineSplitter();
	readonly #digester: FileDigester;
	readonly #whole: boolean;
	#started = false;

	constructor(path: string, facts: Fact[] | null) {
		this.#digester = new FileDigester(path, facts);
		this.#whole = facts !== null;
	}

	/** False when the text is UTF-16, whose first character is a byte order mark or has a zero beside its brace. */
	push(bytes: Buffer): boolean {
		if (!this.#started && /^(fffe|feff|7b00|007b)/.test(bytes.toString("hex", 0, 2))) return false;
		this.#started = true;
		this.#read(this.#lines.push(this.#whole ? bytes : bytes.toString("latin1")));
		return true;
	}

	end(meta: Row): Outcome {
		this.#read(this.#lines.end());
		const digest = this.#digester.finish(meta);
		return { digest, outline: outlineOf(digest) };
	}

	#read(lines: Line[]): void {
		for (const line of lines) {
			if (this.#whole) this.#digester.addLine(line);
			else skim(this.#digester, line);
		}
	}
}
