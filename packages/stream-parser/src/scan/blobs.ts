import { closeSync, openSync, readSync } from "node:fs";
import { deserialize } from "node:v8";
import { crc32 } from "node:zlib";

/** Bytes in memory, or in a file of the index, which any thread may read. */
export type Blob = Uint8Array | Extent;

export interface Extent {
	/** Its descriptor while the index is open, and then its path. */
	file: number | string;
	at: number;
	length: number;
	checksum: number;
}

/** Undefined for bytes that are damaged. */
export function readBlob(blob: Blob | undefined): Uint8Array | undefined {
	if (!blob || !("file" in blob)) return blob;
	const bytes = Buffer.allocUnsafe(blob.length);
	const { file, at } = blob;
	const count = typeof file === "number" ? readSync(file, bytes, { position: at }) : readClosed(file, bytes, at);
	return count === blob.length && crc32(bytes) === blob.checksum ? bytes : undefined;
}

function readClosed(path: string, into: Buffer, position: number): number {
	let file: number | undefined;
	try {
		file = openSync(path, "r");
		return readSync(file, into, { position });
	} catch {
		// It was never written, or another process has removed it.
		return 0;
	} finally {
		if (file !== undefined) closeSync(file);
	}
}

export function readValue<Value>(blob: Blob | undefined): Value | undefined {
	const bytes = readBlob(blob);
	return bytes && deserialize(bytes);
}
