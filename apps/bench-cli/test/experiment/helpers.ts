import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fanmeter, tempDir } from "../cli.js";

export const FAST = ["--sim", "--sim-speed", "1000"];

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Runs a command with `--json` and an output folder, and reads what it printed and saved. */
export async function experiment(args, { out = join(tempDir(), "out"), ...options } = {}) {
	const result = await fanmeter([...args, "--json", "--out", out], options);
	if (result.exitCode === 2) throw new Error(result.stderr);
	const corpus = readJson(out, "corpus.json");
	const report = JSON.parse(result.stdout);
	return { ...result, out, corpus, runs: corpus.runs, report, codes: report.findings.map(({ code }) => code) };
}

/** A program that gives a version, and otherwise runs `script`. */
export function fakeClaude(script, folder = tempDir()) {
	const path = join(folder, "claude");
	writeFileSync(path, `#!/bin/sh\n[ "$1" = --version ] && echo "9.9.9 (Claude Code)" && exit\n${script}\n`, {
		mode: 0o755,
	});
	return path;
}

/** Writes an experiment with the given fields and neighbouring files, and returns its path. */
export function experimentFile(fields, files = {}) {
	const folder = tempDir();
	const usual = {
		version: 1,
		name: "../Größe test",
		folder: ".",
		units: ["a.txt"],
		prompt: 'Report the line that holds "FOUND".',
		arms: [{ name: "fanout" }, { name: "inline" }],
		check: ["grep", "-q", "FOUND"],
	};
	const all = { "a.txt": "FOUND it\n", ...files, "experiment.json": JSON.stringify({ ...usual, ...fields }) };
	for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
	return join(folder, "experiment.json");
}
