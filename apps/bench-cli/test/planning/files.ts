import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { fanmeter, tempDir } from "../cli.js";

export const capture = (path) => join(DATA, `captures/${path}`);

export function save(name, content) {
	const path = join(tempDir(), name);
	writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
	return path;
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const json = async (args, options) =>
	JSON.parse((await fanmeter([...args, "--json"], { ...options, reject: true })).stdout);
