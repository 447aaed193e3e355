import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writevSync } from "node:fs";
import { dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";

/** Undefined for a file that is missing or damaged. */
export function loadChecked<Value>(path: string): Value | undefined {
	try {
		// A first scan misses thousands, and an error takes long to make.
		if (!existsSync(path)) return undefined;
		const bytes = readFileSync(path);
		const body = bytes.subarray(0, -4);
		return crc32(body) === bytes.readUInt32LE(body.length) ? deserialize(body) : undefined;
	} catch {
		return undefined;
	}
}

/** Replaces the file at one stroke, or leaves it as it was. The checksum makes a sync to disk needless. */
export function saveChecked(path: string, value: unknown): void {
	const body = serialize(value);
	const checksum = Buffer.alloc(4);
	checksum.writeUInt32LE(crc32(body));
	const draft = `${path}.${process.pid}`;
	try {
		if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
		const file = openSync(draft, "w", 0o600);
		try {
			// A short write leaves a file that fails its check.
			writevSync(file, [body, checksum]);
		} finally {
			closeSync(file);
		}
		renameSync(draft, path);
	} catch {
		if (existsSync(draft)) rmSync(draft, { force: true });
	}
}
