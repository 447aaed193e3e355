import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { onTestFinished } from "vitest";
import { fanmeter, tempDir } from "../cli.js";

export const PRIMED = ["--sim", "--sim-speed", "1000"];
/** Priming starts a process for each arm, which most tests can spare. */
export const FAST = [...PRIMED, "--warmup", "0"];

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Runs a command with `--json` and an output folder, and reads what it printed and saved. */
export async function experiment(args, { out = join(tempDir(), "out"), ...options } = {}) {
	const result = await fanmeter([...args, "--json", "--out", out], options);
	if (result.exitCode === 2) throw new Error(result.stderr);
	const corpus = readJson(out, "corpus.json");
	const report = JSON.parse(result.stdout);
	return { ...result, out, corpus, runs: corpus.runs, report, codes: report.findings.map(({ code }) => code) };
}

/** A simulator that stands in for the user's account, and keeps the requests that it gets. */
export async function recordingApi(policy) {
	const requests = [];
	const record = (request) => {
		requests.push(request);
		return policy(request);
	};
	const api = await startSimulator({ policy: record, speed: Infinity });
	onTestFinished(() => api.close());
	return { url: api.url, requests };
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
	return join(writeFiles(all), "experiment.json");
}

/** Writes a scored suite of one task and two arms, unless `fields` says otherwise, and returns its path. */
export function suiteFile(fields, files) {
	const suite = {
		tasks: [{ name: "one", prompt: "Do it." }],
		arms: [{ name: "new" }, { name: "old" }],
		score: ["true"],
	};
	return experimentFile({ units: undefined, prompt: undefined, check: undefined, ...suite, ...fields }, files);
}

/** What is not text is written as JSON. */
export function writeFiles(files, folder = tempDir()) {
	for (const [name, content] of Object.entries(files)) {
		mkdirSync(dirname(join(folder, name)), { recursive: true });
		writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
	}
	return folder;
}
