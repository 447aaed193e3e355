import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, FAST } from "./helpers.js";

test("a search stops at --max-usd, resumes where it was, and stores what report prints", async () => {
	const profile = join(tempDir(), "profile.json");
	writeFileSync(profile, JSON.stringify({ bytesPerToken: 1 }));
	const args = [
		"crossover",
		...FAST,
		"--sim-profile",
		profile,
		"--driver",
		"engine",
		"--units",
		"1",
		"--range",
		"2,40",
	];
	const cut = await experiment([...args, "--rounds", "8", "--max-usd", "1.2"]);
	expect(cut).toMatchObject({ exitCode: 1, report: { found: false, unit_kb: null } });
	expect(cut.runs.length).toBeLessThan(16);

	const { exitCode, report, corpus, runs, out } = await experiment([...args, "--rounds", "8"], { out: cut.out });
	expect({ exitCode, runs: report.runs }).toEqual({ exitCode: 0, runs: 16 });
	expect(runs.slice(0, cut.runs.length)).toEqual(cut.runs);
	expect(corpus.provenance.sim_profile.bytesPerToken).toBe(1);
	expect(runs[0]).toMatchObject({ unit_size: 2, fixture_kb: 2 });
	for (const { unit_size, fixture_kb } of runs) expect(Math.abs(fixture_kb - unit_size)).toBeLessThan(0.06);
	expect(new Set(runs.map(({ unit_size }) => unit_size)).size).toBeGreaterThanOrEqual(6);
	expect(report).toMatchObject(corpus.crossover);
	expect(JSON.parse((await fanmeter(["report", out, "--json"])).stdout).crossover).toEqual(corpus.crossover);
});
