import { readSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { decodeDigest, encodeDigest } from "../digest/encoding.js";
import { MAX_LINE_BYTES } from "../limits.js";
import { createPicker, type PickedLine, type Picker, type PickResult } from "../picker/picker.js";
import { isRow } from "../sources/json.js";
import { type Compression, type LineFormat, UnreadableError } from "../sources/source.js";
import {
	type Checkpoint,
	hasOnlyGrown,
	MIN_CHECKPOINT_BYTES,
	MIN_FIRST_CHECKPOINT_BYTES,
	MIN_GROWTH_BYTES,
} from "./checkpoint.js";
import { LINE_FORMATS, LineReader } from "./line-reader.js";

export interface ReadJob {
	path: string;
	/** What the file grows by after this is left for the next scan. */
	size: number;
	/** Keeps every fact, text included. */
	detail?: boolean;
	/** For a document: the only sessions that are wanted. */
	sessions?: ReadonlySet<string>;
	/** Its outcome will be kept, so a large file gets a checkpoint. */
	kept?: boolean;
	/** An earlier scan read it. */
	seen?: boolean;
	/** An earlier scan's checkpoint, and whether the file is known not to have changed since. */
	earlier?: Checkpoint;
	unchanged?: boolean;
}

type Fill = (into: Buffer) => number;

interface Pass extends PickResult {
	/** A last line with no line break. Its writer may still add to it, so it stays out of a checkpoint. */
	tail?: { text: string | null };
}

const pickers = new Map<LineFormat, Picker>();
/** A file is most likely in the format of the one before it. */
let likely = LINE_FORMATS[0] as LineFormat;

/** Reads a file's lines, from its checkpoint if it has only grown. */
export async function readLines(
	file: number,
	job: ReadJob,
	compression?: Compression,
): Promise<{ reader: LineReader; checkpoint?: Checkpoint }> {
	const { path, size, detail = false, earlier } = job;
	const marks = job.kept && !compression && size >= (job.seen ? MIN_CHECKPOINT_BYTES : MIN_FIRST_CHECKPOINT_BYTES);
	const from = earlier && (job.unchanged || hasOnlyGrown(file, size, earlier)) ? earlier : undefined;
	for (;;) {
		const state = from && deserialize(from.state);
		const reader = new LineReader(path, detail, state && { ...state, digest: decodeDigest(state.digest) });
		const read = { position: from?.end ?? 0, size: from?.size ?? 0, checksum: from?.checksum ?? 0 };
		const fill: Fill = compression
			? await compression.open(file)
			: (into): number => {
					const count = readSync(file, into, 0, Math.min(into.length, size - read.position), read.position);
					if (read.position === 0) checkEncoding(into.subarray(0, count));
					const known = read.size - read.position;
					if (marks && count > known) read.checksum = crc32(into.subarray(known, count), read.checksum);
					read.position += count;
					read.size = Math.max(read.size, read.position);
					return count;
				};
		const pass = pickLines(reader, fill, from, compression ? undefined : size);
		if (!pass) continue;
		const { end, lines, tail } = pass;
		const { digest, router } = reader.state;
		let checkpoint = from && read.size - from.size < MIN_GROWTH_BYTES ? from : undefined;
		// An encoded digest leaves out events and cost logs, so their files are read whole.
		if (marks && digest.events.length + digest.logRows.length === 0) {
			const { size, checksum } = read;
			checkpoint ??= { end, lines, size, checksum, state: serialize({ digest: encodeDigest(digest), router }) };
		}
		if (tail) reader.addText(tail.text, lines + 1);
		return { reader, checkpoint };
	}
}

/** Null if the file proves to be in another format than the likely one, and must be read again. */
function pickLines(reader: LineReader, fill: Fill, from: PickResult | undefined, to: number | undefined): Pass | null {
	likely = reader.router.first ?? likely;
	const [format, linesBefore] = [likely, from?.lines ?? 0];
	let isKnown = reader.router.first !== undefined;
	let tail: Pass["tail"];
	const visit = (row: unknown, line: PickedLine): boolean => {
		const number = linesBefore + line.number;
		if (number === 1 && line.terminated && isRow(row) && format.recognises(row)) {
			reader.router.expect(format);
			isKnown = true;
		}
		if (isKnown && line.terminated && reader.addPicked(row, number)) return true;
		const text = line.problem === "too-long" ? null : line.text();
		if (line.terminated) reader.addText(text, number);
		else tail = { text };
		isKnown = reader.router.first !== undefined;
		likely = reader.router.first ?? format;
		return likely === format;
	};
	if (!pickers.has(format)) pickers.set(format, createPicker(format.shape));
	const options = { from: from?.end, to, maxLineBytes: MAX_LINE_BYTES };
	const { end, lines } = (pickers.get(format) as Picker).pickLines(fill, visit, options);
	return likely === format ? { end, lines: linesBefore + lines, tail } : null;
}

/** In UTF-16 the first character is a byte order mark, or has a zero beside its brace. */
export function checkEncoding(head: Uint8Array): void {
	const start = ((head[0] ?? 1) << 8) | (head[1] ?? 1);
	if (start !== 0xfffe && start !== 0xfeff && start !== 0x7b00 && start !== 0x007b) return;
	throw new UnreadableError(
		'it is UTF-16, as Windows PowerShell\'s ">" writes. Save it as UTF-8 (Set-Content -Encoding utf8)',
	);
}
