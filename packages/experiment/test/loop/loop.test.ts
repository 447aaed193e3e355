import { expect, test } from "vitest";
import { roundsLeft } from "../../src/compare/schedule.js";
import { isIsolated } from "../../src/drivers/claude-code.js";
import { runTimeout } from "../../src/loop/bench.js";
import { redact } from "../../src/loop/redact.js";

const design = { workload: "markers", arms: [{ name: "fanout" }, { name: "inline" }], units: [4], rounds: "auto" };

/** Plays a schedule to its end. `measure` gives what the treatment's run differs by. */
function play(changes, measure) {
	const runs = [];
	for (;;) {
		const [plan] = roundsLeft({ ...design, ...changes }, runs);
		if (!plan) return runs.filter(({ arm }) => arm === "fanout");
		const run = { ...plan, unit_size: plan.size, status: "ok", wall: 1, cost: 1 };
		runs.push({ ...run, arm: "inline" }, { ...run, arm: "fanout", ...measure(plan) });
	}
}

test.each([
	{ rule: "six rounds that agree", measure: () => ({ wall: 2 }), want: 6 },
	{ rule: "one dissenter", measure: ({ round }) => ({ wall: round === 0 ? 0.5 : 2 }), want: 12 },
	{ rule: "no difference", measure: ({ round }) => ({ wall: round % 2 ? 0.5 : 2 }), want: 20 },
	{ rule: "a failed run", measure: ({ round }) => (round === 2 ? { status: "hung" } : { wall: 2 }), want: 7 },
	{ rule: "runs that always fail", measure: () => ({ status: "crashed" }), want: 20 },
	{ rule: "another metric", changes: { primary_metric: "cost" }, measure: () => ({ cost: 2 }), want: 6 },
	{ rule: "two widths", changes: { units: [4, 8] }, measure: ({ n }) => ({ wall: n === 4 ? 2 : 1 }), want: 26 },
])("--rounds auto stops after $want rounds with $rule", ({ changes, measure, want }) => {
	expect(play(changes, measure)).toHaveLength(want);
});

test("a search closes in on where a known curve crosses, and ends even if every run fails", () => {
	const search = { rounds: 24, crossover: { variable: "unit_seconds", range: [0.25, 16] } };
	const ratio = (size, round) => ((14 + size) / (8 + 4 * size)) * (1 + 0.02 * Math.sin(round * 2.3));
	const sizes = play(search, ({ size, round }) => ({ wall: ratio(size, round) })).map(({ unit_size }) => unit_size);
	expect(sizes.length).toBeLessThan(24);
	expect(Math.sqrt(Math.min(...sizes.slice(-4)) * Math.max(...sizes.slice(-4)))).toBeCloseTo(2, 0.5);
	expect(play(search, () => ({ status: "crashed" }))).toHaveLength(24);
});

test.each([
	["grep -n X /home/me/project/report-1.txt", "grep -n X report-1.txt"],
	['cat "/tmp/my runs/work/a.txt" ~/notes/b.md', 'cat "a.txt" b.md'],
	["at file:///home/me/check.mjs:1:7", "at check.mjs:1:7"],
	["PATH=/home/me/bin:/home/me/sbin cwd:/home/me/app", "PATH=bin:sbin cwd:app"],
	["see C:\\Users\\me\\c.txt, then stop", "see c.txt, then stop"],
	[
		"3/4 and/or src/a.js https://example.com/a/b ZQX-1000-123456",
		"3/4 and/or src/a.js https://example.com/a/b ZQX-1000-123456",
	],
])("%s is kept as %s", (text, want) => {
	expect(redact(text, ["/tmp/my runs/work"])).toBe(want);
});

test("isolation needs the project's settings, and only those, on the command line", () => {
	const lines = [
		"--setting-sources project",
		"",
		"--setting-sources user",
		"--setting-sources project --setting-sources user",
	];
	expect(lines.map((line) => isIsolated(["claude", ...line.split(" ")]))).toEqual([true, false, false, false]);
});

test("a search's time limit, which is part of Claude Code's cached prompt, is the same at every size", () => {
	const search = { corpus: { design: { crossover: { variable: "unit_seconds", range: [1, 16] } } } };
	expect([4, 64].map((waits) => runTimeout(search, 4, waits))).toEqual([964, 964]);
	expect(runTimeout({ corpus: { design: {} } }, 4, 20)).toBe(920);
	expect(runTimeout({ ...search, timeoutSeconds: 5 }, 4, 20)).toBe(5);
});
