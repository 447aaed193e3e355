import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import type { Digest } from "../digest/digest.js";
import type { Outline } from "../digest/outline.js";
import { SOURCES } from "../sources/sources.js";
import { loadChecked, saveChecked } from "./checked-file.js";
import type { Checkpoint } from "./checkpoint.js";
import type { FoundFile } from "./find-files.js";
import { type Companions, type Reading, stampCompanions } from "./read-file.js";
import { type Stamp, sameStamp } from "./stamps.js";

/** Raise this with any change to what the index holds, or to how a file is read. */
const FORMAT = 7;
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

interface Entry {
	stamp: Stamp | null;
	companions: Companions;
	outline: Outline;
}

type Details = Map<string, { digest: Digest; checkpoint: Checkpoint | undefined }>;

/** What is kept of a session's files. The bytes are deserialised only when they are needed. */
interface Stored {
	entries: Map<string, Entry>;
	details: Uint8Array | null;
	/** By a slot's name and the first file of a group. */
	summaries: Map<string, { key: string; signature: Stamp; value: Uint8Array }>;
}

interface Shelf {
	name: string;
	stored: Stored;
	details: Details | undefined;
	changed: "nothing" | "summaries" | "details";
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

	constructor({ folder }: IndexOptions) {
		this.#folder = folder;
	}

	/** Undefined if the file has changed. */
	findOutline({ path, stamp }: FoundFile): Outline | undefined {
		const entry = this.#findShelf(path).stored.entries.get(path);
		if (!entry || !sameStamp(entry.stamp, stamp)) return undefined;
		const { source, stamp: companions } = entry.companions;
		return sameStamp(companions, stampCompanions(path, source).stamp) ? entry.outline : undefined;
	}

	findDigest(path: string): Digest | undefined {
		return this.#openDetails(this.#findShelf(path)).get(path)?.digest;
	}

	findCheckpoint(path: string): Checkpoint | undefined {
		return this.#openDetails(this.#findShelf(path)).get(path)?.checkpoint;
	}

	keepFile({ path, stamp }: FoundFile, reading: Reading | undefined): void {
		const shelf = this.#findShelf(path);
		// Event files and cost logs hold more than a digest should, so they are read every time.
		if (!reading?.companions || reading.outline.hasOwnRows) {
			shelf.stored.entries.delete(path);
			return;
		}
		const { outline, companions, digest, checkpoint } = reading;
		shelf.stored.entries.set(path, { stamp, companions, outline });
		this.#openDetails(shelf).set(path, { digest, checkpoint });
		shelf.changed = "details";
	}

	/** The summary of a group of files, made anew unless it is kept. `context` is whatever else it rests on. */
	summarise<Summary>(paths: string[], slot: SummarySlot, context: string, make: () => Summary): Summary {
		const signature = this.#sign(paths, context);
		if (signature === null) return make();
		const shelf = this.#findShelf(paths[0] as string);
		const name = `${slot.name ?? ""}\n${paths[0]}`;
		const kept = shelf.stored.summaries.get(name);
		if (kept?.key === slot.key && sameStamp(kept.signature, signature)) return deserialize(kept.value);
		const summary = make();
		shelf.stored.summaries.set(name, { key: slot.key, signature, value: serialize(summary) });
		if (shelf.changed === "nothing") shelf.changed = "summaries";
		return summary;
	}

	save(): void {
		for (const shelf of this.#shelves.values()) {
			if (shelf.changed === "details") shelf.stored.details = serialize(this.#dropDeleted(shelf));
			if (shelf.changed !== "nothing") saveChecked(join(this.#folder, shelf.name), shelf.stored);
			shelf.changed = "nothing";
		}
	}

	/** Removes the shelves that this scan did not use and that are a month old, such as those of deleted sessions. */
	sweep(): void {
		const used = new Set(Array.from(this.#shelves.values(), ({ name }) => name));
		try {
			for (const name of readdirSync(this.#folder)) {
				if (used.has(name) || !/^[\da-f-]+\.index(\.\d+)?$/.test(name)) continue;
				const path = join(this.#folder, name);
				if (statSync(path).mtimeMs < Date.now() - UNUSED_MS) rmSync(path);
			}
		} catch {
			// Another process swept first, or the folder cannot be written.
		}
	}

	#dropDeleted(shelf: Shelf): Details {
		const { entries, summaries } = shelf.stored;
		const details = this.#openDetails(shelf);
		for (const path of details.keys()) {
			if (entries.has(path) && (this.#byFile.has(path) || existsSync(path))) continue;
			entries.delete(path);
			details.delete(path);
		}
		for (const name of summaries.keys()) if (!entries.has(name.slice(name.indexOf("\n") + 1))) summaries.delete(name);
		return details;
	}

	#sign(paths: string[], context: string): Stamp | null {
		const signature = [crc32(context)];
		for (const path of paths) {
			const entry = this.#byFile.get(path)?.stored.entries.get(path);
			if (!entry?.stamp || !entry.companions.stamp) return null;
			for (const number of entry.stamp) signature.push(number);
			for (const number of entry.companions.stamp) signature.push(number);
		}
		return signature;
	}

	#openDetails(shelf: Shelf): Details {
		shelf.details ??= shelf.stored.details ? (deserialize(shelf.stored.details) as Details) : new Map();
		return shelf.details;
	}

	#findShelf(path: string): Shelf {
		let shelf = this.#byFile.get(path);
		if (shelf) return shelf;
		const family = findFamily(path);
		shelf = this.#shelves.get(family);
		if (!shelf) {
			const name = `${this.#build}-${crc32(family).toString(16)}.index`;
			const stored = loadChecked<Stored>(this.#folder + sep + name);
			const empty = { entries: new Map(), details: null, summaries: new Map() };
			shelf = { name, stored: stored ?? empty, details: undefined, changed: "nothing" };
			this.#shelves.set(family, shelf);
		}
		this.#byFile.set(path, shelf);
		return shelf;
	}
}

function findFamily(path: string): string {
	for (const source of SOURCES) {
		const family = source.family?.(path);
		if (family) return family;
	}
	return path;
}
