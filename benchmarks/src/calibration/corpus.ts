import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { LedgerEntry, Profile } from "@fanmeter/simulator";

const ROOT = join(import.meta.dirname, "../../..");
const CLI = join(ROOT, "apps/bench-cli/bin/fanmeter.js");
/** The release that made the published corpus. */
const CLAUDE = join(ROOT, "benchmarks/node_modules/claude-code-corpus/claude");

export const ARMS = ["fanout", "inline"] as const;
export type Arm = (typeof ARMS)[number];

export interface Run {
	arm: Arm;
	n: number;
	wall: number;
	context: number;
	cost: number;
	fixture_kb: number;
	read_tool_uses: number;
}

export interface SimulatedRun extends Run {
	ledger: LedgerEntry[];
	/** The one-minute load average as the experiment ended. */
	load: number;
}

export function publishedRuns(units: number): Run[] {
	return readRuns<Run>(join(ROOT, "apps/bench-cli/examples/published-corpus.json")).filter(({ n }) => n === units);
}

/** Six rounds of real Claude Code against the simulator, at speed 1. */
export function simulateRuns(units: number, profile: Partial<Profile>): SimulatedRun[] {
	const home = mkdtempSync(join(tmpdir(), "fanmeter-calibration-"));
	const [out, profilePath] = [join(home, "out"), join(home, "profile.json")];
	writeFileSync(profilePath, JSON.stringify(profile));
	const flags = { units, rounds: 6, claude: CLAUDE, "sim-profile": profilePath, out };
	const args = [CLI, "run", "--sim", ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)];
	const { status } = spawnSync(process.execPath, args, {
		env: { HOME: home, PATH: "/usr/bin:/bin" },
		stdio: ["ignore", "ignore", "inherit"],
	});
	if (status !== 0) throw new Error(`The experiment failed. What it saved is in ${out}.`);
	const runs = readRuns<Run & { raw: string }>(join(out, "corpus.json")).map((run) => {
		const ledger = readJson<LedgerEntry[]>(join(out, run.raw.replace(/jsonl$/, "ledger.json")));
		return { ...run, ledger, load: loadavg()[0] ?? 0 };
	});
	rmSync(home, { recursive: true });
	return runs;
}

function readRuns<Shape>(path: string): Shape[] {
	return readJson<{ runs: Shape[] }>(path).runs;
}

export function readJson<Data>(path: string): Data {
	return JSON.parse(readFileSync(path, "utf8"));
}
