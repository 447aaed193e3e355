import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fanmeter, tempDir } from "../cli.js";

export const capture = (path) =>
	fileURLToPath(new URL(`../../../../packages/stream-parser/test/data/captures/${path}`, import.meta.url));

export function save(name, content) {
	const path = join(tempDir(), name);
	writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
	return path;
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const json = async (args, options) =>
	JSON.parse((await fanmeter([...args, "--json"], { ...options, reject: true })).stdout);
