import { createReadStream, createWriteStream } from "node:fs";
import { lstat, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { MAX_OUTPUT_BYTES } from "./output.js";

/** Brings a private copy of a growing file, or of a folder of them, up to date. It follows no link. */
export async function keepCopy(from: string, to: string): Promise<void> {
	const [source, copy] = await Promise.all([from, to].map((path) => lstat(path).catch(() => null)));
	if (source?.isDirectory()) {
		await mkdir(to, { recursive: true, mode: 0o700 });
		for (const name of await readdir(from)) await keepCopy(join(from, name), join(to, name));
	}
	const start = copy?.size ?? 0;
	// One byte past the limit is kept, which is how a reader knows that the file was cut.
	if (!source?.isFile() || source.size <= start || start > MAX_OUTPUT_BYTES) return;
	await pipeline(
		createReadStream(from, { start, end: MAX_OUTPUT_BYTES }),
		createWriteStream(to, { flags: "a", mode: 0o600 }),
	);
}
