import { fstatSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { ReaderState } from "./line-reader.js";

/** Where a scan of a file ended, and how to tell that the file has only grown since. */
export interface Checkpoint {
	/** The end of the last whole line, and the count of lines up to there. */
	end: number;
	lines: number;
	/** How much was read, and the checksums of all of that and of its two ends. */
	size: number;
	checksum: number;
	edges: number;
	state: ReaderState;
}

/** A smaller file is read again in less time than its checkpoint takes to keep. */
export const MIN_CHECKPOINT_BYTES = 128 * 1024;
const MAX_QUICK_CHECK_BYTES = 4 * 2 ** 20;
const BLOCK_BYTES = 128 * 1024;

/** True if the file still begins with the bytes that were read. A quick check trusts the edges of a large one. */
export function hasOnlyGrown(file: number, size: number, checkpoint: Checkpoint, quick: boolean): boolean {
	if (size < checkpoint.size || sumEdges(file, checkpoint.size) !== checkpoint.edges) return false;
	// Appending does not change a file and leave its size, so such a change is checked in full.
	if (quick && size > checkpoint.size && checkpoint.size > MAX_QUICK_CHECK_BYTES) return true;
	return sumRange(file, 0, checkpoint.size, 0) === checkpoint.checksum;
}

/** It includes the inode, which a file that was put in this one's place does not share. */
export function sumEdges(file: number, size: number): number {
	const edge = Math.min(size, BLOCK_BYTES / 4);
	return sumRange(file, size - edge, size, sumRange(file, 0, edge, crc32(String(fstatSync(file).ino))));
}

let block: Buffer | undefined;

function sumRange(file: number, from: number, to: number, seed: number): number {
	block ??= Buffer.allocUnsafe(BLOCK_BYTES);
	let sum = seed;
	for (let at = from; at < to; at += BLOCK_BYTES) {
		const size = readSync(file, block, 0, Math.min(BLOCK_BYTES, to - at), at);
		sum = crc32(block.subarray(0, size), sum);
	}
	return sum;
}
