import { readSync } from "node:fs";
import { deserialize } from "node:v8";
import { crc32 } from "node:zlib";

/** Bytes in memory, or in an open file of the index, which any thread may read. */
export type Blob = Uint8Array | Extent;

export interface Extent {
	file: number;
	at: number;
	length: number;
	checksum: number;
}

/** Undefined for bytes that are damaged. */
export function readBlob(blob: Blob | undefined): Uint8Array | undefined {
	if (!blob || !("file" in blob)) return blob;
	const bytes = Buffer.allocUnsafe(blob.length);
	const count = readSync(blob.file, bytes, 0, blob.length, blob.at);
	return count === blob.length && crc32(bytes) === blob.checksum ? bytes : undefined;
}

export function readValue<Value>(blob: Blob | undefined): Value | undefined {
	const bytes = readBlob(blob);
	return bytes && deserialize(bytes);
}
