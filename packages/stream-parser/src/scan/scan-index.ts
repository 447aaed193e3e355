import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { crc32 } from "node:zlib";
import { type Blob, readBlob } from "./blobs.js";
import { type Entry, Shard } from "./shard.js";
import { nameFiles, type Unit, type UnitOutline, type UnitReading } from "./units.js";

/** Raise this with any change to what the index holds, or to how a file is read. */
const FORMAT = 14;
/** A session that grows rewrites one of these. */
const SHARDS = 16;
/** Drafts that a killed process left, and the files of earlier formats. */
const DRAFT = /^scan-\d+\.index\./;
const OUTDATED = /^[\da-f-]+\.(index|digests|bookmark|[\da-f]+\.checkpoint)(\.\d+)?$/;
const HOUR_MS = 3_600_000;

export interface IndexOptions {
	folder: string;
	/** Keeps summaries too. It names all that they depend on besides the files, such as prices and the time zone. */
	key?: string;
	/** Summaries of different names are kept side by side. */
	name?: string;
}

/** Where the summary of some units is kept. */
export interface SummaryPlace {
	kept: Blob | undefined;
	keep(bytes: Uint8Array): void;
}

interface Data {
	/** The files that it tells of. */
	files: string;
	/** Of a unit. An entry for a group of units has summaries alone. */
	outline?: UnitOutline;
	/** The units' signatures that its summaries hold for, and each summary's key. */
	signatures?: string;
	keys?: Record<string, string>;
}

/**
 * Digests of units, and summaries of groups of them, for as long as their files do not change. It is only a cache:
 * whatever goes wrong with it, files are read again.
 */
export class ScanIndex {
	readonly #options: IndexOptions;
	/** A bundler names this module by a hash of its code and of all that it imports. */
	readonly #build = `${FORMAT} ${basename(import.meta.url)}`;
	readonly #shards = new Map<number, Shard<Data>>();
	/** The documents that were read in parts. What is kept of them and was not used is of sessions that are gone. */
	readonly #split = new Set<string>();
	readonly #used = new Set<Entry<Data>>();

	constructor(options: IndexOptions) {
		this.#options = options;
	}

	/** What was last read of a unit. Its files may have changed since. */
	findUnit({
		key,
		files: [first],
	}: Unit): { outline: UnitOutline; digests?: Blob; readKeys(): Int32Array | undefined } | undefined {
		if (first?.part) this.#split.add(first.path);
		const entry = this.#findShard(key).entries.get(key);
		if (!entry?.data.outline) return undefined;
		this.#used.add(entry);
		const readKeys = (): Int32Array | undefined => {
			const bytes = readBlob(entry.blobs.keys);
			return bytes && new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
		};
		return { outline: entry.data.outline, digests: entry.blobs.digests, readKeys };
	}

	/** Returns where its digests now lie. */
	keepUnit({ key, files }: Unit, { outline, keys, digests }: UnitReading): Blob {
		const shard = this.#findShard(key);
		if (outline.outlines.some((one) => one && "own" in one)) {
			shard.changed = shard.entries.delete(key) || shard.changed;
			return digests;
		}
		const blobs = { digests: shard.add(digests), keys: shard.add(new Uint8Array(keys.buffer)) };
		this.#put(key, { data: { files: nameFiles(files), outline }, blobs });
		return blobs.digests;
	}

	/** Undefined while one of the files is being written. `context` is all else that the summary rests on. */
	openSummary(units: (Unit & { outline: UnitOutline })[], context: string): SummaryPlace | undefined {
		const [first] = units;
		if (!first || units.some(({ outline }) => outline.signature === null)) return undefined;
		if (units.length > 1) {
			const signatures = units.map(({ outline }) => outline.signature).join();
			return this.openGroup(first.key, nameFiles(units.flatMap(({ files }) => files)), signatures, context);
		}
		const entry = this.#findShard(first.key).entries.get(first.key);
		return entry?.data.outline === first.outline ? this.#openSlot(first.key, entry, context) : undefined;
	}

	/** For what is no single unit. Its summary stands while its `signatures` do. */
	openGroup(name: string, files: string, signatures: string, context = ""): SummaryPlace | undefined {
		if (this.#options.key === undefined) return undefined;
		const key = `${name}\0group`;
		const kept = this.#findShard(key).entries.get(key);
		const entry =
			kept?.data.signatures === signatures ? kept : this.#put(key, { data: { files, signatures }, blobs: {} });
		return this.#openSlot(key, entry, context);
	}

	/** Whatever of this export the scan does not open is no longer in it, and is forgotten. */
	sweep(path: string): void {
		if (this.#options.key !== undefined) this.#split.add(path);
	}

	#openSlot(key: string, entry: Entry<Data>, context: string): SummaryPlace | undefined {
		const { name = "", key: own } = this.#options;
		if (own === undefined) return undefined;
		const [{ data, blobs }, shard] = [entry, this.#findShard(key)];
		this.#used.add(entry);
		const [slot, wanted] = [`summary ${name}`, `${own} ${context}`];
		return {
			kept: data.keys?.[slot] === wanted ? blobs[slot] : undefined,
			keep(bytes) {
				data.keys = { ...data.keys, [slot]: wanted };
				blobs[slot] = shard.add(bytes);
			},
		};
	}

	/** Saves, and forgets the files that are gone. A scan of single files looks for those only once an hour. */
	close(thorough: boolean): void {
		const now = Date.now();
		const isDue = (shard: Shard<Data>): boolean => now - shard.checkedAt > HOUR_MS;
		if (thorough || this.#split.size > 0 || [...this.#shards.values()].some(isDue)) {
			this.#removeLeftovers(now);
			for (let number = 0; number < SHARDS; number++) this.#dropDeleted(this.#openShard(number), now);
		}
		for (const shard of this.#shards.values()) shard.close();
		this.#shards.clear();
	}

	#dropDeleted(shard: Shard<Data>, now: number): void {
		for (const [key, entry] of shard.entries) {
			const remains = (path: string): boolean => !this.#split.has(path) && existsSync(path);
			if (this.#used.has(entry) || entry.data.files.split("\0").every(remains)) continue;
			shard.changed = shard.entries.delete(key);
		}
		shard.changed ||= shard.entries.size > 0 && now - shard.checkedAt > HOUR_MS;
		shard.checkedAt = now;
	}

	#removeLeftovers(now: number): void {
		const { folder } = this.#options;
		try {
			for (const name of readdirSync(folder)) {
				const path = join(folder, name);
				if (OUTDATED.test(name) || (DRAFT.test(name) && now - statSync(path).mtimeMs > HOUR_MS)) rmSync(path);
			}
		} catch {
			// Another process swept first, or there is no such folder.
		}
	}

	#put(key: string, entry: Entry<Data>): Entry<Data> {
		const shard = this.#findShard(key);
		shard.entries.set(key, entry);
		shard.changed = true;
		this.#used.add(entry);
		return entry;
	}

	#findShard(key: string): Shard<Data> {
		return this.#openShard(crc32(key) % SHARDS);
	}

	#openShard(number: number): Shard<Data> {
		const shard =
			this.#shards.get(number) ?? new Shard(join(this.#options.folder, `scan-${number}.index`), this.#build);
		this.#shards.set(number, shard);
		return shard;
	}
}
