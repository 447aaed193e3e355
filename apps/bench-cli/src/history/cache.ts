import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { HistoryOptions } from "@fanmeter/analysis/node";
import envPaths from "env-paths";

export const CACHE_FOLDER = envPaths("fanmeter", { suffix: "" }).cache;

export function findCache(): HistoryOptions["cache"] {
	// The bundle's entry names each chunk by a hash of its code, the list prices included.
	return { folder: CACHE_FOLDER, version: String(crc32(readFileSync(new URL("./main.js", import.meta.url)))) };
}
