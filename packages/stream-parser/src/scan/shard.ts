import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { type Blob, type Extent, readBlob } from "./blobs.js";

/** What is kept under one key. `data` is small, since every scan reads it. */
export interface Entry<Data> {
	data: Data;
	blobs: Record<string, Blob>;
}

interface Catalog<Data> {
	build: string;
	checkedAt: number;
	entries: [key: string, data: Data, blobs: [name: string, at: number, length: number, checksum: number][]][];
}

/** The catalog's length and checksum. */
const TRAILER_BYTES = 8;

/**
 * One file of the index: blobs, and then a catalog of them. New blobs go into a draft as they come, which then replaces
 * the file at one stroke. So of several processes any may win, and the checksums make a sync to disk needless.
 */
export class Shard<Data> {
	readonly entries = new Map<string, Entry<Data>>();
	/** When its entries were last held against the disk. */
	checkedAt = 0;
	changed = false;
	readonly #path: string;
	readonly #build: string;
	readonly #extents: Extent[] = [];
	#file: number | undefined;
	#draft: { path: string; file: number; size: number } | undefined;

	constructor(path: string, build: string) {
		this.#path = path;
		this.#build = build;
		try {
			this.#file = openSync(path, "r");
			this.#load(this.#file);
		} catch {
			// A file that is damaged, or another version's, is replaced.
			this.changed = this.#file !== undefined;
		}
	}

	/** The bytes stay in memory if they cannot be written. */
	add(bytes: Uint8Array): Blob {
		this.changed = true;
		try {
			return this.#append(bytes, crc32(bytes));
		} catch {
			return bytes;
		}
	}

	/** Writes what has changed. Its blobs can still be read, until another process replaces the file. */
	close(): void {
		let isWhole = false;
		try {
			if (this.changed) this.#finishDraft();
			isWhole = true;
		} catch {
			// A full disk or a folder that cannot be written costs only the next scan's time.
		}
		for (const extent of this.#extents) extent.file = this.#path;
		const draft = this.#draft;
		for (const file of [this.#file, draft?.file]) if (file !== undefined) closeSync(file);
		try {
			if (draft && isWhole) renameSync(draft.path, this.#path);
			else if (this.changed) for (const path of [draft?.path, this.#path]) if (path) rmSync(path, { force: true });
		} catch {
			// On Windows, another process may have the file open.
		}
	}

	#load(file: number): void {
		const end = fstatSync(file).size - TRAILER_BYTES;
		const trailer = Buffer.alloc(TRAILER_BYTES);
		readSync(file, trailer, 0, TRAILER_BYTES, end);
		const length = Math.min(trailer.readUInt32LE(0), end);
		const text = readBlob({ file, at: end - length, length, checksum: trailer.readUInt32LE(4) })?.toString();
		const { build, checkedAt, entries }: Catalog<Data> = JSON.parse(text ?? "");
		this.changed = build !== this.#build;
		this.checkedAt = checkedAt;
		for (const [key, data, extents] of this.changed ? [] : entries) {
			const blobs: Record<string, Blob> = {};
			for (const [name, at, length, checksum] of extents) blobs[name] = this.#track({ file, at, length, checksum });
			this.entries.set(key, { data, blobs });
		}
	}

	#finishDraft(): void {
		const entries: Catalog<Data>["entries"] = Array.from(this.entries, ([key, { data, blobs }]) => [
			key,
			data,
			Object.entries(blobs).flatMap(([name, blob]) => {
				const extent = this.#moveToDraft(blob);
				return extent ? [[name, extent.at, extent.length, extent.checksum] as [string, number, number, number]] : [];
			}),
		]);
		const catalog = Buffer.from(JSON.stringify({ build: this.#build, checkedAt: this.checkedAt, entries }));
		const trailer = Buffer.alloc(TRAILER_BYTES);
		trailer.writeUInt32LE(catalog.length, 0);
		trailer.writeUInt32LE(crc32(catalog), 4);
		this.#append(Buffer.concat([catalog, trailer]), 0);
	}

	#moveToDraft(blob: Blob): Extent | undefined {
		if (!("file" in blob)) return this.#append(blob, crc32(blob));
		if (blob.file === this.#draft?.file) return blob;
		const bytes = readBlob(blob);
		return bytes && Object.assign(blob, this.#append(bytes, blob.checksum));
	}

	/** A short write leaves bytes that fail their check. */
	#append(bytes: Uint8Array, checksum: number): Extent {
		if (!this.#draft) {
			mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
			const path = `${this.#path}.${process.pid}-${Math.random().toString(36).slice(2)}`;
			this.#draft = { path, file: openSync(path, "wx+", 0o600), size: 0 };
		}
		const { file, size: at } = this.#draft;
		writeSync(file, bytes, 0, bytes.length, at);
		this.#draft.size += bytes.length;
		return this.#track({ file, at, length: bytes.length, checksum });
	}

	#track(extent: Extent): Extent {
		this.#extents.push(extent);
		return extent;
	}
}
