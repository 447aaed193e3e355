import { readSync } from "node:fs";
import { crc32 } from "node:zlib";

/** Where a scan of a file ended, and how to tell that the file has only grown since. */
export interface Checkpoint {
	/** The end of the last whole line, and the count of lines up to there. */
	end: number;
	lines: number;
	/** How much was read, and its checksum. */
	size: number;
	checksum: number;
	/** What the lines up to `end` have told, and the formats' states there, serialised. */
	state: Uint8Array;
}

/** A smaller file is read again in a few milliseconds. */
export const MIN_CHECKPOINT_BYTES = 2 * 2 ** 20;
/** Most files never grow, so up to this size one is spared the checksum until it has. */
export const MIN_FIRST_CHECKPOINT_BYTES = 32 * 2 ** 20;
/** Parsing less than this again is quicker than moving the checkpoint past it. */
export const MIN_GROWTH_BYTES = 256 * 1024;
const BLOCK_BYTES = 256 * 1024;

let block: Buffer | undefined;

/** True if the file still begins with the bytes that were read. */
export function hasOnlyGrown(file: number, size: number, checkpoint: Checkpoint): boolean {
	if (size < checkpoint.size) return false;
	block ??= Buffer.allocUnsafe(BLOCK_BYTES);
	let sum = 0;
	for (let at = 0; at < checkpoint.size; at += BLOCK_BYTES) {
		const count = readSync(file, block, 0, Math.min(BLOCK_BYTES, checkpoint.size - at), at);
		sum = crc32(block.subarray(0, count), sum);
	}
	return sum === checkpoint.checksum;
}
