import { expect, test } from "vitest";
import { readScore } from "../../src/scoring/read-score.js";
import { experiment, suiteFile } from "../helpers.js";

test.each(Object.entries({ "0.25": 0.25, ".5": 0.5, "1": 1, "1.0": 1, "0": 0, "+0.5": 0.5, "2.5e-1": 0.25 }))(
	"%s is a score",
	(line, want) => expect(readScore(line)).toBe(want),
);

test.each([
	...[
		"NaN",
		"nan",
		"-0.2",
		"25",
		"1.5",
		"1e3",
		"25%",
		"25 %",
		"0,25",
		"1/4",
		"[0.25]",
		'"0.25"',
		"-Infinity",
		"０.２５",
	],
	...[
		"score: 0.25",
		"Score=25",
		"the final score is 25%",
		'{"score": 0.25, "why": "late"}',
		"pass_rate 0.25",
		"score: NaN",
	],
	...["tensor(0.25)", "np.float64(0.25)", "result: 0.25", "0.25 points", "3/4 passed", "3 out of 4"],
	...["None", "undefined", "null", "False", "FAIL"],
])("%s looks like a score, and is none", (line) => expect(readScore(line)).toBe("unclear"));

test.each([
	...[
		"",
		"OK",
		"true",
		"PASS",
		"12 tests",
		"4/4 passed",
		"1..5",
		"-----",
		"# duration_ms 45.2",
		"Time: 0.25",
		"Done in 0.52s.",
	],
	...["=== 5 passed in 0.12s ===", "ok  \texample.com/app\t0.002s", "   Duration  312ms (transform 20ms, tests 3ms)"],
	...["Ran all test suites.", "3 passing (12ms)", "5 examples, 0 failures", "ok 3 - the score is 5", "Coverage: 85%"],
	...[
		"100% tests passed",
		"test result: ok. 2 passed; 0 failed; finished in 0.00s",
		"...   [100%]",
		"Node.js v20.20.2",
	],
])("%j is a test runner's last line, so the exit code decides", (line) => expect(readScore(line)).toBeUndefined());

test("a coloured score is read, and an unclear one leaves its run unscored and shows the line", async () => {
	const arms = [
		{ name: "coloured", command: ["printf", "working\\r\\033[32m0.25\\033[0m\\r\\n\\n"] },
		{ name: "unclear", command: ["echo", "25%"] },
	];
	const { runs, report } = await experiment({ file: suiteFile({ arms, score: ["cat"] }) });
	expect(runs.map(({ score }) => score)).toEqual([0.25, null]);
	expect(report.findings[0].message).toMatch(
		/^The scoring control failed.*its last line, "25%", is not a plain number/,
	);
});
