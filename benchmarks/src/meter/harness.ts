import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "@fanmeter/stats";
import type { Totals, Truth } from "./history.js";

const GNU_TIME = "/usr/bin/time";
export const root = join(import.meta.dirname, "../../..");
export const fanmeter = join(root, "apps/bench-cli/bin/fanmeter.js");
export const ccusageCli = fileURLToPath(import.meta.resolve("ccusage/src/cli.js"));
export const ccusageSessions = [ccusageCli, ..."claude session --json --offline --mode calculate".split(" ")];
/** The benchmark that imports this removes it. */
export const home = mkdtempSync(join(tmpdir(), "fanmeter-bench-"));

function run(command: string[], history = home, input?: string): { seconds: number; stdout: string; stderr: string } {
	const [program = "", ...args] = command;
	const start = performance.now();
	const env = { HOME: home, CLAUDE_CONFIG_DIR: history, CODEX_HOME: history };
	const { status, stdout, stderr } = spawnSync(program, args, { env, input, encoding: "utf8", maxBuffer: 2 ** 28 });
	assert.equal(status, 0, stderr);
	return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

export const node = (args: string[], history?: string, input?: string): ReturnType<typeof run> =>
	run([process.execPath, ...args], history, input);

export function peakMb(args: string[], history: string): string {
	if (process.platform !== "linux" || !existsSync(GNU_TIME)) return "not measured (needs GNU time)";
	// A history's trace is larger than a string can be.
	const quietly = ["/bin/sh", "-c", 'exec "$@" > /dev/null', "sh"];
	const { stderr } = run([...quietly, GNU_TIME, "-f", "%M", process.execPath, ...args], history);
	return `${Math.round((Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6)} MB`;
}

export function removeIndex(): void {
	for (const name of [".cache", "Library", "AppData"]) rmSync(join(home, name), { recursive: true, force: true });
}

/** A timing counts only if its answer is the truth. */
export function meter(history: string, truth: Truth, ...flags: string[]): number {
	const { seconds, stdout } = node([fanmeter, "meter", "--json", ...flags], history);
	const byType: Record<string, Totals> = JSON.parse(stdout).by_agent_type;
	assert.deepEqual(Object.keys(byType).sort(), [...truth.keys()].sort());
	for (const [type, totals] of truth) assert.deepEqual({ ...byType[type], ...totals }, byType[type]);
	return seconds;
}

/** Runs the commands in turns, so that a change in the machine's speed meets all of them alike. */
export function inTurns<Name extends string>(
	rounds: number,
	commands: Record<Name, () => number>,
): Record<Name, number[]> {
	const entries = Object.entries<() => number>(commands);
	const rows = Array.from({ length: rounds + 1 }, () => entries.map(([, command]) => command())).slice(1);
	return Object.fromEntries(entries.map(([name], column) => [name, rows.map((row) => row[column])])) as Record<
		Name,
		number[]
	>;
}

export function report(name: string, times: number[], against: string, base: number[], target: number): void {
	const ratio = median(times.map((time, round) => time / (base[round] as number)));
	const verdict = `at most ${target}: ${ratio <= target ? "met" : "MISSED"}`;
	console.log(
		`| ${name} | ${median(times).toFixed(3)} s | ${against}, ${median(base).toFixed(3)} s | ${ratio.toFixed(2)} | ${verdict} |`,
	);
}
