import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A file with no name, so that the user's text is not left behind however the process ends. */
export class Spool {
	readonly #file: number;
	#size = 0;

	constructor() {
		const path = join(tmpdir(), `fanmeter-${randomUUID()}`);
		this.#file = openSync(path, "wx+", 0o600);
		unlinkSync(path);
	}

	/** Returns the function that reads them back. */
	put(written: Uint8Array): () => Buffer {
		const [position, length] = [this.#size, written.length];
		writeFileSync(this.#file, written);
		this.#size += length;
		return () => {
			const bytes = Buffer.allocUnsafe(length);
			readSync(this.#file, bytes, { position });
			return bytes;
		};
	}

	close(): void {
		closeSync(this.#file);
	}
}
