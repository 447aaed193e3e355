import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { addUsage, NO_USAGE } from "@fanmeter/events";
// The built package, since a run starts scripts that lie beside the built code.
import { buildReport, parseGate, readCorpus, runExperiment } from "@fanmeter/experiment";
import { isFailure } from "@fanmeter/experiment/report";
import { startSimulator } from "@fanmeter/simulator";
import { onTestFinished } from "vitest";
import { tempDir } from "./temp-dir.js";

export const EXAMPLES = join(import.meta.dirname, "../../../apps/bench-cli/examples");

export const PRIMED = { sim: true, simSpeed: 1000 };
/** Priming starts a process for each arm, which most tests can spare. */
export const FAST = { ...PRIMED, warmup: 0 };

export const shell = (script) => ["sh", "-c", script];
export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
export const readLedger = (out, { raw }) => readJson(out, raw.replace(/jsonl$/, "ledger.json"));
export const sumUsage = (entries) => entries.map(({ usage }) => usage).reduce(addUsage, NO_USAGE);
export const spent = (runs) => runs.reduce((sum, { cost }) => sum + cost, 0);

/** A new HOME, and none of the caller's settings or keys. */
export const bareEnv = () => ({ HOME: tempDir(), PATH: "/usr/bin:/bin" });

/** Runs an experiment, says yes to its estimate, and reports on the corpus that it saved. */
export async function experiment({ env, gates = [], ...options }, start = runExperiment) {
	const notices = [];
	const result = await start({
		out: join(tempDir(), "out"),
		confirm: () => true,
		onProgress: ({ message }) => message && notices.push(message),
		...options,
		env: { ...bareEnv(), ...env },
		gates: gates.map(parseGate),
	});
	const corpus = await readCorpus(result.folder);
	const report = buildReport(corpus, gates.map(parseGate));
	const codes = report.findings.map(({ code }) => code);
	const passed = result.ending === "done" && !report.findings.some(isFailure);
	return { ...result, out: result.folder, corpus, runs: corpus.runs, report, codes, passed, notices };
}

/** A git repository with these files at each message. Its dates are fixed, and so are its hashes. */
export function repository(commits) {
	const folder = tempDir();
	const date = "2026-01-01T00:00:00Z";
	const env = { ...bareEnv(), GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
	const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
	const git = (...args) =>
		execFileSync("git", [...author, ...args], { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trim();
	git("init");
	for (const [message, files] of Object.entries(commits)) {
		writeFiles(files, folder);
		git("add", "--all");
		git("commit", "--message", message);
	}
	return { folder, git };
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
