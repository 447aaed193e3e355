import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Ledger } from "@fanmeter/events";
import { linkSessions } from "../link/link-sessions.js";
import type { SourceName } from "../sources/source.js";
import { SOURCES } from "../sources/sources.js";
import { loadChecked, saveChecked } from "./checked-file.js";
import { sumEdges } from "./checkpoint.js";
import { LineReader } from "./line-reader.js";
import { type Stamp, sameStamp, stampPaths, takeStamp } from "./stamps.js";

/** Past this, a scan is the quicker way. */
const MAX_GROWTH_BYTES = 512 * 1024;

interface Place {
	size: number;
	edges: number;
	stamp: Stamp | null;
	relatives: Stamp | null;
}

interface Kept<Note> {
	key: string;
	place: Place;
	note: Note;
}

export interface BookmarkOptions {
	source: SourceName;
	folder: string;
	/** Names all that a note depends on besides the files. */
	key: string;
}

/** A place in a transcript, with a note of what came before it, so that what follows can be read without a scan. */
export class Bookmark<Note> {
	readonly #transcript: string;
	readonly #options: BookmarkOptions;
	readonly #path: string;

	constructor(transcript: string, options: BookmarkOptions) {
		this.#transcript = transcript;
		this.#options = options;
		// The index sweeps up old files of this name.
		this.#path = join(options.folder, `${crc32(transcript).toString(16)}.index`);
	}

	/** Call it before the reading that the note comes from. Lines written in between are then read twice, and none is missed. */
	place(): (note: Note) => void {
		const place = this.#open((file) => {
			const stats = fstatSync(file);
			const { size } = stats;
			if (size === 0 || readText(file, size - 1, size) !== "\n") return null;
			const [stamp, relatives] = [takeStamp(stats, Date.now()), this.#stampRelatives()];
			return { size, edges: sumEdges(file, size), stamp, relatives };
		});
		return (note) => {
			if (place) saveChecked(this.#path, { key: this.#key, place, note } satisfies Kept<Note>);
		};
	}

	/** The note, and the ledger of the lines since, read as if they stood alone. Null if anything else has changed. */
	readOn(): { note: Note; growth: Ledger } | null {
		const kept = loadChecked<Kept<Note>>(this.#path);
		if (kept?.key !== this.#key) return null;
		const { place, note } = kept;
		const text = this.#open((file) => readGrowth(file, place));
		if (text === null || !sameStamp(place.relatives, this.#stampRelatives())) return null;
		const reader = new LineReader(this.#transcript, false);
		for (const [index, line] of text.split("\n").entries()) reader.addText(line, index + 1);
		reader.router.finish();
		return { note, growth: linkSessions(reader.digester.finish().digest.sessions, () => null).ledger };
	}

	get #key(): string {
		return `${this.#options.key} ${this.#transcript}`;
	}

	#stampRelatives(): Stamp | null {
		const source = SOURCES.find(({ name }) => name === this.#options.source);
		const { own = [], possible = [] } = source?.relatives?.(this.#transcript, []) ?? {};
		return stampPaths([...own, ...possible], Date.now());
	}

	#open<Result>(use: (file: number) => Result): Result | null {
		let file: number | undefined;
		try {
			file = openSync(this.#transcript, "r");
			return use(file);
		} catch {
			// The scan that follows says what is wrong.
			return null;
		} finally {
			if (file !== undefined) closeSync(file);
		}
	}
}

function readGrowth(file: number, { size, edges, stamp }: Place): string | null {
	const stats = fstatSync(file);
	if (stats.size === size) return sameStamp(stamp, takeStamp(stats, Date.now())) ? "" : null;
	const isSmall = stats.size > size && stats.size - size <= MAX_GROWTH_BYTES;
	return isSmall && sumEdges(file, size) === edges ? readText(file, size, stats.size) : null;
}

function readText(file: number, from: number, to: number): string {
	const bytes = Buffer.allocUnsafe(to - from);
	return bytes.toString("utf8", 0, readSync(file, bytes, 0, bytes.length, from));
}
