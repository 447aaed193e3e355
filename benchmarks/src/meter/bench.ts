import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "@fanmeter/stats";
import { type Totals, type Truth, writeHistory } from "./history.js";

const ROUNDS = 5;
const START_ROUNDS = 21;
const GNU_TIME = "/usr/bin/time";
const root = join(import.meta.dirname, "../../..");
const fanmeter = join(root, "apps/bench-cli/bin/fanmeter.js");
const ccusage = [
	fileURLToPath(import.meta.resolve("ccusage/src/cli.js")),
	..."claude session --json --offline --mode calculate".split(" "),
];
const small = join(root, "packages/stream-parser/test/data/captures/2.1.358/inline/projects");
const home = mkdtempSync(join(tmpdir(), "fanmeter-bench-"));

function run(command: string[], history = home): { seconds: number; stdout: string; stderr: string } {
	const [program = "", ...args] = command;
	const start = performance.now();
	const env = { HOME: home, CLAUDE_CONFIG_DIR: history };
	const { status, stdout, stderr } = spawnSync(program, args, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
	assert.equal(status, 0, stderr);
	return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

const node = (args: string[], history?: string): ReturnType<typeof run> => run([process.execPath, ...args], history);

function peakMb(args: string[], history: string): string {
	if (process.platform !== "linux" || !existsSync(GNU_TIME)) return "not measured (needs GNU time)";
	const { stderr } = run([GNU_TIME, "-f", "%M", process.execPath, ...args], history);
	return `${Math.round((Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6)} MB`;
}

/** A timing counts only if its answer is the truth. */
function meter(history: string, truth: Truth, ...flags: string[]): number {
	const { seconds, stdout } = node([fanmeter, "meter", "--json", ...flags], history);
	const byType: Record<string, Totals> = JSON.parse(stdout).by_agent_type;
	assert.deepEqual(Object.keys(byType).sort(), [...truth.keys()].sort());
	for (const [type, totals] of truth) assert.deepEqual({ ...byType[type], ...totals }, byType[type]);
	return seconds;
}

function grow(transcript: string, truth: Truth): void {
	const main = truth.get("main") as Totals;
	const message = {
		id: `msg_grown_${main.messages++}`,
		model: "claude-opus-4-6",
		stop_reason: "end_turn",
		usage: { output_tokens: 5 },
	};
	main.output_tokens += 5;
	appendFileSync(transcript, `${JSON.stringify({ type: "assistant", message, timestamp: new Date() })}\n`);
}

/** Runs the commands in turns, so that a change in the machine's speed meets all of them alike. */
function inTurns<Name extends string>(rounds: number, commands: Record<Name, () => number>): Record<Name, number[]> {
	const entries = Object.entries<() => number>(commands);
	const rows = Array.from({ length: rounds + 1 }, () => entries.map(([, command]) => command())).slice(1);
	return Object.fromEntries(entries.map(([name], column) => [name, rows.map((row) => row[column])])) as Record<
		Name,
		number[]
	>;
}

function report(name: string, times: number[], against: string, base: number[], target: number): void {
	const ratio = median(times.map((time, round) => time / (base[round] as number)));
	const verdict = `at most ${target}: ${ratio <= target ? "met" : "MISSED"}`;
	console.log(
		`| ${name} | ${median(times).toFixed(3)} s | ${against}, ${median(base).toFixed(3)} s | ${ratio.toFixed(2)} | ${verdict} |`,
	);
}

try {
	const [large, tenth] = [join(home, "large"), join(home, "tenth")];
	const { truth, transcript } = writeHistory(large, 1e9);
	const tenthTruth = writeHistory(tenth, 1e8).truth;
	const scans = inTurns(ROUNDS, {
		peer: () => node(ccusage, large).seconds,
		cold: () => meter(large, truth, "--no-cache"),
		tenth: () => meter(tenth, tenthTruth, "--no-cache"),
		warm: () => {
			grow(transcript, truth);
			return meter(large, truth);
		},
	});
	const starts = inTurns(START_ROUNDS, {
		bare: () => node(["-e", "0"]).seconds,
		help: () => node([fanmeter, "--help"]).seconds,
		small: () => node([fanmeter, "meter", small]).seconds,
	});

	const requests = [...truth.values()].reduce((sum, { messages }) => sum + messages, 0);
	console.log(`1 GB holds ${requests} requests. Every scan gave the true totals for each agent type.\n`);
	console.log("| Command | Time | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |");
	report("`meter --no-cache`, 1 GB", scans.cold, "ccusage", scans.peer, 0.6);
	report("`meter` after one file grew", scans.warm, "ccusage", scans.peer, 0.15);
	report("`meter --no-cache`, 1 GB", scans.cold, "100 MB", scans.tenth, 10);
	report("`--help`", starts.help, "bare `node`", starts.bare, 3);
	report("`meter`, one small transcript", starts.small, "bare `node`", starts.bare, 6);
	const [ours, theirs] = [peakMb([fanmeter, "meter", "--json", "--no-cache"], large), peakMb(ccusage, large)];
	console.log(`\nPeak memory on 1 GB: ${ours} (target: under 250 MB), and ccusage ${theirs}.`);
} finally {
	rmSync(home, { recursive: true, force: true });
}
