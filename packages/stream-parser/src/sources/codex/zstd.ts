import { readSync } from "node:fs";
import { type Compression, UnreadableError } from "../source.js";

/** Small, since a few bytes can stand for a whole block of 128 KB. */
const READ_BYTES = 8192;

/** Codex compresses the rollouts that have lain idle for a week. */
export const zstd: Compression = {
	named: (path) => path.endsWith(".jsonl.zst"),
	recognises: (head) => head.toString("hex", 0, 4) === "28b52ffd",
	async open(file) {
		const { Decompress } = await import("fzstd");
		const blocks: Uint8Array[] = [];
		const decoder = new Decompress((block) => block.length > 0 && blocks.push(block));
		let position = 0;
		let ended = false;
		return (into) => {
			while (blocks.length === 0 && !ended) {
				// The decoder keeps the chunks that it is given.
				const chunk = new Uint8Array(READ_BYTES);
				const size = readSync(file, chunk, 0, READ_BYTES, position);
				position += size;
				ended = size === 0;
				try {
					decoder.push(chunk.subarray(0, size), ended);
				} catch (error) {
					throw new UnreadableError(`its compressed data is damaged (${(error as Error).message})`);
				}
			}
			const block = blocks.shift() ?? new Uint8Array(0);
			if (block.length > into.length) blocks.unshift(block.subarray(into.length));
			into.set(block.subarray(0, into.length));
			return Math.min(block.length, into.length);
		};
	},
};
