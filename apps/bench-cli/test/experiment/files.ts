import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../cli.js";

export const FAST = ["--sim", "--sim-speed", "1000", "--warmup", "0"];

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

export function experimentFile(fields) {
	const path = join(tempDir(), "experiment.json");
	writeFileSync(path, JSON.stringify({ version: 1, name: "test", ...fields }));
	return path;
}

export const suiteFile = (fields) =>
	experimentFile({ tasks: [{ name: "one", prompt: "Do it." }], score: ["true"], ...fields });
