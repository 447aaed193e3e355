import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import type { Digest } from "../digest/digest.js";
import type { FoundFile } from "./find-files.js";
import { metaPathOf } from "./read-file.js";

/** Raise this with any change to what a digest holds, or to how it is made. */
const FORMAT = 1;

interface Shard {
	entries: Map<string, { stamp: string; digest: Digest }>;
	changed: boolean;
}

/**
 * Digests of files that have not changed since they were read. There is one shard a project, so that a growing
 * session rewrites little. It is only a cache: whatever goes wrong with it, the files are read again.
 */
export class DigestIndex {
	readonly #folder: string;
	readonly #shards = new Map<string, Shard>();
	readonly #stamps = new Map<string, string | null>();
	readonly #now = Date.now();

	constructor(folder: string) {
		this.#folder = folder;
	}

	get(file: FoundFile): Digest | undefined {
		const stamp = this.#stampOf(file);
		this.#stamps.set(file.path, stamp);
		const entry = this.#shardOf(file.path).entries.get(file.path);
		return entry?.stamp === stamp ? entry?.digest : undefined;
	}

	/** The stamp is the one taken before the file was read, so a write during the read makes the entry stale. */
	set(path: string, digest: Digest): void {
		const stamp = this.#stamps.get(path);
		// Event files hold a conversation's text, which does not belong in a cache.
		if (!stamp || digest.events.length > 0 || digest.logRows.length > 0) return;
		const shard = this.#shardOf(path);
		shard.entries.set(path, { stamp, digest });
		shard.changed = true;
	}

	save(): void {
		for (const [project, { entries, changed }] of this.#shards) {
			if (!changed) continue;
			for (const path of entries.keys()) if (!this.#stamps.has(path) && !existsSync(path)) entries.delete(path);
			const body = serialize(entries);
			const checksum = Buffer.alloc(4);
			checksum.writeUInt32LE(crc32(body, FORMAT));
			const path = this.#pathOf(project);
			const draft = `${path}.${process.pid}`;
			try {
				mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
				writeFileSync(draft, Buffer.concat([body, checksum]));
				renameSync(draft, path);
			} catch {
				if (existsSync(draft)) rmSync(draft);
			}
		}
	}

	#stampOf({ path, stats }: FoundFile): string | null {
		try {
			const metaPath = metaPathOf(path);
			const meta = metaPath === null ? undefined : statSync(metaPath, { throwIfNoEntry: false });
			return this.#isSettled(stats) && (!meta || this.#isSettled(meta))
				? `${stamp(stats)} ${meta && stamp(meta)}`
				: null;
		} catch {
			return null;
		}
	}

	/** A file written within the clock's last tick could be written again without a change to its stamp. */
	#isSettled(stats: Stats): boolean {
		return stats.isFile() && this.#now - stats.ctimeMs > (stats.ctimeMs % 1000 === 0 ? 2000 : 20);
	}

	#shardOf(path: string): Shard {
		const project = path.replace(/([/\\][^/\\]+[/\\]subagents[/\\].*|[/\\][^/\\]*)$/, "");
		let shard = this.#shards.get(project);
		if (!shard) {
			shard = { entries: load(this.#pathOf(project)), changed: false };
			this.#shards.set(project, shard);
		}
		return shard;
	}

	#pathOf(project: string): string {
		return join(this.#folder, `${crc32(project).toString(16)}.index`);
	}
}

// No program can set ctime back, as it can mtime.
function stamp({ ino, size, mtimeMs, ctimeMs }: Stats): string {
	return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

function load(path: string): Shard["entries"] {
	try {
		const bytes = readFileSync(path);
		const body = bytes.subarray(0, -4);
		return crc32(body, FORMAT) === bytes.readUInt32LE(body.length) ? deserialize(body) : new Map();
	} catch {
		return new Map();
	}
}
