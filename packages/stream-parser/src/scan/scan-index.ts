import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import type { Digest } from "../digest/digest.js";
import type { Outline } from "../digest/outline.js";
import type { SourceName } from "../sources/source.js";
import { SOURCES } from "../sources/sources.js";
import { loadChecked, saveChecked } from "./checked-file.js";
import type { FoundFile } from "./find-files.js";
import { type Companions, type Reading, stampCompanions } from "./read-file.js";
import type { ReadJob } from "./read-lines.js";
import { type Stamp, sameStamp } from "./stamps.js";

/** Raise this with any change to what the index holds, or to how a file is read. */
const FORMAT = 8;
/** With the drafts that a killed process leaves. */
const OWN_FILE = /^([\da-f-]+)\.(index|digests|[\da-f]+\.checkpoint)(\.\d+)?$/;
const UNUSED_MS = 30 * 86_400_000;

export interface IndexOptions {
	folder: string;
	/** Checks a large file that has grown by its two ends, and not by a checksum of all that was read before. */
	quick?: boolean;
}

export interface SummarySlot {
	/** Summaries of different names are kept side by side. */
	name?: string;
	/** Names all that a summary depends on besides the files, such as prices and the time zone. */
	key: string;
}

export interface SummaryPlace<Summary> {
	kept?: { summary: Summary };
	keep(summary: Summary): void;
}

interface Entry {
	path: string;
	size: number;
	/** Of the file and then of its companions. Null if either was being written. */
	stamp: Stamp | null;
	source: SourceName | undefined;
	outline: Outline;
}

type Digests = Map<string, { stamp: Stamp; digest: Digest }>;

/** What every scan needs of a session's files. Their digests, which are most of the index, lie in a second file. */
interface Stored {
	/** As JSON, which is read several times faster than structured data is. */
	entries: string;
	/** By a slot's name and the first file of a group. */
	summaries: Map<string, { key: string; signature: Stamp; value: Uint8Array }>;
}

interface Shelf {
	name: string;
	entries: Map<string, Entry>;
	summaries: Stored["summaries"];
	digests: Digests | undefined;
	changed: "nothing" | "summaries" | "files";
}

/**
 * Digests of files, and summaries of groups of them, for as long as they do not change. There is one shelf a session,
 * so that a growing session rewrites little. It is only a cache: whatever goes wrong with it, files are read again.
 * Each entry bears the stamps that it holds for, so of several processes that write at once any may win.
 */
export class ScanIndex {
	readonly #folder: string;
	/** A bundler names this module by a hash of its code and of all that it imports. */
	readonly #build = crc32(basename(import.meta.url), FORMAT).toString(16);
	readonly #shelves = new Map<string, Shelf>();
	readonly #byFile = new Map<string, Shelf>();
	#grows = false;

	constructor({ folder }: IndexOptions) {
		this.#folder = folder;
	}

	/** Undefined if the file has changed. */
	findOutline({ path, stamp }: FoundFile): Outline | undefined {
		const entry = this.#findShelf(path).entries.get(path);
		return entry && sameStamp(entry.stamp, joinStamps(stamp, stampCompanions(path, entry.source)))
			? entry.outline
			: undefined;
	}

	findDigest(path: string): Digest | undefined {
		const shelf = this.#findShelf(path);
		const kept = this.#openDigests(shelf).get(path);
		return kept && sameStamp(kept.stamp, shelf.entries.get(path)?.stamp ?? null) ? kept.digest : undefined;
	}

	/** The thread that reads a file keeps its checkpoint. */
	locateCheckpoint(path: string): Pick<ReadJob, "checkpointPath" | "seen"> {
		const { name, entries } = this.#findShelf(path);
		const checkpointPath = this.#locate(`${name}.${crc32(path).toString(16)}`, "checkpoint");
		return { checkpointPath, seen: entries.get(path)?.size };
	}

	keepFile({ path, size, stamp: own }: FoundFile, reading: Reading | undefined): void {
		const shelf = this.#findShelf(path);
		// Event files and cost logs hold more than a digest should, so they are read every time.
		if (!reading?.companions || reading.outline.hasOwnRows) {
			shelf.entries.delete(path);
			return;
		}
		const { outline, companions, digest } = reading;
		const stamp = joinStamps(own, companions);
		this.#grows ||= shelf.entries.size === 0;
		shelf.entries.set(path, { path, size, stamp, source: companions.source, outline });
		if (stamp) this.#openDigests(shelf).set(path, { stamp, digest });
		shelf.changed = "files";
	}

	/** Where a group's summary is kept, unless one of its files is being written. `context` is all else that it rests on. */
	openSummary<Summary>(paths: string[], slot: SummarySlot, context: string): SummaryPlace<Summary> | undefined {
		const signature = this.#sign(paths, context);
		if (signature === null) return undefined;
		const shelf = this.#findShelf(paths[0] as string);
		const name = `${slot.name ?? ""}\n${paths[0]}`;
		const kept = shelf.summaries.get(name);
		const holds = kept?.key === slot.key && sameStamp(kept.signature, signature);
		return {
			kept: holds ? { summary: deserialize(kept.value) } : undefined,
			keep(summary) {
				shelf.summaries.set(name, { key: slot.key, signature, value: serialize(summary) });
				if (shelf.changed === "nothing") shelf.changed = "summaries";
			},
		};
	}

	save(): void {
		for (const shelf of this.#shelves.values()) {
			if (shelf.changed === "nothing") continue;
			const { name, entries, summaries } = shelf;
			if (shelf.changed === "files") {
				this.#dropDeleted(shelf);
				saveChecked(this.#locate(name, "digests"), shelf.digests);
			}
			saveChecked(this.#locate(name, "index"), { entries: JSON.stringify([...entries.values()]), summaries });
			shelf.changed = "nothing";
		}
	}

	/** Removes the shelves that this scan did not use and that are a month old, such as those of deleted sessions. */
	sweep(): void {
		// It looks at every file, which only a scan that adds a shelf need pay for.
		if (!this.#grows) return;
		const used = new Set(Array.from(this.#shelves.values(), ({ name }) => name));
		try {
			for (const name of readdirSync(this.#folder)) {
				const shelf = OWN_FILE.exec(name)?.[1];
				if (shelf === undefined || used.has(shelf)) continue;
				const path = join(this.#folder, name);
				if (statSync(path).mtimeMs < Date.now() - UNUSED_MS) rmSync(path);
			}
		} catch {
			// Another process swept first, or the folder cannot be written.
		}
	}

	#dropDeleted(shelf: Shelf): void {
		const { entries, summaries } = shelf;
		for (const path of entries.keys()) if (!this.#byFile.has(path) && !existsSync(path)) entries.delete(path);
		const digests = this.#openDigests(shelf);
		for (const path of digests.keys()) if (!entries.has(path)) digests.delete(path);
		for (const name of summaries.keys()) if (!entries.has(name.slice(name.indexOf("\n") + 1))) summaries.delete(name);
	}

	#sign(paths: string[], context: string): Stamp | null {
		const signature = [crc32(context)];
		for (const path of paths) {
			const stamp = this.#byFile.get(path)?.entries.get(path)?.stamp;
			if (!stamp) return null;
			for (const number of stamp) signature.push(number);
		}
		return signature;
	}

	#openDigests(shelf: Shelf): Digests {
		shelf.digests ??= loadChecked<Digests>(this.#locate(shelf.name, "digests")) ?? new Map();
		return shelf.digests;
	}

	#findShelf(path: string): Shelf {
		let shelf = this.#byFile.get(path);
		if (shelf) return shelf;
		const family = findFamily(path);
		shelf = this.#shelves.get(family);
		if (!shelf) {
			const name = `${this.#build}-${crc32(family).toString(16)}`;
			const stored = loadChecked<Stored>(this.#locate(name, "index"));
			const summaries = stored?.summaries ?? new Map();
			shelf = { name, entries: new Map(), summaries, digests: undefined, changed: "nothing" };
			for (const entry of JSON.parse(stored?.entries ?? "[]") as Entry[]) shelf.entries.set(entry.path, entry);
			this.#shelves.set(family, shelf);
		}
		this.#byFile.set(path, shelf);
		return shelf;
	}

	#locate(name: string, kind: "index" | "digests" | "checkpoint"): string {
		return `${this.#folder}${sep}${name}.${kind}`;
	}
}

function joinStamps(own: Stamp | null, { stamp }: Companions): Stamp | null {
	return own && stamp && own.concat(stamp);
}

function findFamily(path: string): string {
	for (const source of SOURCES) {
		const family = source.family?.(path);
		if (family) return family;
	}
	return path;
}
