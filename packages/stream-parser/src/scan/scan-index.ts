import { existsSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { crc32 } from "node:zlib";
import type { Outline } from "../digest/outline.js";
import { loadChecked, saveChecked } from "./checked-file.js";
import type { FoundFile } from "./find-files.js";
import type { Source } from "./gather.js";
import { metaPathOf } from "./read-file.js";
import { type Stamp, sameStamp, stampOf } from "./stamps.js";

/** Raise this with any change to what the index holds, or to how a file is read. */
const FORMAT = 6;

export interface IndexOptions {
	folder: string;
	/** Names all that a summary depends on besides the files, such as prices and the time zone. */
	key: string;
}

interface Entry<Summary> {
	stamp: Stamp;
	outline: Outline;
	/** Of the group that this file is the first of. */
	summary?: { key: string; signature: Stamp; value: Summary };
}

interface Shard<Summary> {
	path: string;
	entries: Map<string, Entry<Summary>>;
	changed: boolean;
}

/**
 * Outlines of files, and summaries of groups of them, for as long as they do not change. There is one shard a project,
 * so that a growing session rewrites little. It is only a cache: whatever goes wrong with it, files are read again.
 */
export class ScanIndex<Summary> {
	readonly #options: IndexOptions;
	readonly #shards = new Map<string, Shard<Summary>>();
	readonly #files = new Map<string, { stamp: Stamp | null; shard: Shard<Summary> }>();
	readonly #now = Date.now();

	constructor(options: IndexOptions) {
		this.#options = options;
	}

	/** This takes the file's stamp, and so comes before reading it: a write in between then makes the entry stale. */
	outlineOf(file: FoundFile): Outline | undefined {
		const stamp = this.#stampWithMeta(file);
		const shard = this.#shardOf(file.path);
		this.#files.set(file.path, { stamp, shard });
		const entry = shard.entries.get(file.path);
		return entry && stamp && sameStamp(entry.stamp, stamp) ? entry.outline : undefined;
	}

	summaryOf(group: Source[]): { value: Summary } | undefined {
		const path = group[0]?.path ?? "";
		const summary = this.#files.get(path)?.shard.entries.get(path)?.summary;
		if (summary?.key !== this.#options.key) return undefined;
		const signature = this.#signatureOf(group);
		return signature && sameStamp(summary.signature, signature) ? summary : undefined;
	}

	keep(group: Source[], value: Summary): void {
		const signature = this.#signatureOf(group);
		for (const [position, { path, outline, digest }] of group.entries()) {
			const { stamp, shard } = this.#files.get(path) ?? {};
			// Event files and cost logs hold more than a summary keeps, so they are read every time.
			if (!stamp || !shard || !digest || digest.events.length + digest.logRows.length > 0) continue;
			const summary = position === 0 && signature !== null ? { key: this.#options.key, signature, value } : undefined;
			shard.entries.set(path, { stamp, outline, summary });
			shard.changed = true;
		}
	}

	save(): void {
		for (const { path, entries, changed } of this.#shards.values()) {
			if (!changed) continue;
			for (const file of entries.keys()) if (!this.#files.has(file) && !existsSync(file)) entries.delete(file);
			saveChecked(path, FORMAT, entries);
		}
	}

	#signatureOf(group: Source[]): Stamp | null {
		const signature: Stamp = [];
		for (const { path } of group) {
			const stamp = this.#files.get(path)?.stamp;
			if (!stamp) return null;
			signature.push(...stamp);
		}
		return signature;
	}

	#stampWithMeta({ path, stamp }: FoundFile): Stamp | null {
		try {
			const metaPath = metaPathOf(path);
			const meta = metaPath === null ? undefined : statSync(metaPath, { throwIfNoEntry: false });
			const metaStamp = meta ? stampOf(meta, this.#now) : [];
			return stamp && metaStamp && stamp.concat(metaStamp);
		} catch {
			return null;
		}
	}

	#shardOf(path: string): Shard<Summary> {
		const subagents = path.lastIndexOf(`${sep}subagents${sep}`);
		const project = path.slice(0, path.lastIndexOf(sep, subagents < 0 ? undefined : subagents - 1));
		let shard = this.#shards.get(project);
		if (!shard) {
			const file = join(this.#options.folder, `${crc32(project).toString(16)}.index`);
			shard = { path: file, entries: loadChecked(file, FORMAT) ?? new Map(), changed: false };
			this.#shards.set(project, shard);
		}
		return shard;
	}
}
