import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { json, jsonLines, save } from "./files.js";

const review = (outcome, ...agents_run) => ({ agents_run, outcome, complexity: "standard" });
const tenReviews = jsonLines([
	...Array(7).fill(review("fixed", "spec-compliance-review", "naming-review")),
	...Array(3).fill(review("no-op", "spec-compliance-review")),
]);

const DIFF = `diff --git a/README.md b/README.md
--- a/README.md
+++ b/README.md
@@ -1,2 +1,2 @@
--- a/looks/like/a/header.sql
+new
 same
diff --git a/src/auth.ts b/src/my gate.ts
similarity index 100%
rename from src/auth.ts
rename to src/my gate.ts
`;

test("ten reviews prune nothing, and the report says how many more it needs", async () => {
	const { stdout, stderr, exitCode } = await fanmeter([
		"lenses",
		save("log.jsonl", `\uFEFF${tenReviews.replaceAll("\n", "\r\n")}`),
	]);
	expect([exitCode, stdout]).toEqual([
		0,
		expect.stringMatching(/^Nothing can be pruned on 10 reviews: the log needs 90 more records/),
	]);
	expect(stderr).toContain("Only 3 of 17 dispatches were no-ops");
});

test("a diff gets its lenses, cheapest first, by the old name of a renamed file too", async () => {
	const { diff } = await json(["lenses", save("log.jsonl", tenReviews), "--diff", "-"], { input: DIFF });
	expect(diff.run.map(({ name }) => name.replace("-review", "")).join(" ")).toBe(
		"doc spec-compliance test correctness security naming",
	);
	expect(diff.skip).toEqual(["a11y-review", "performance-review"]);
});

test("the printed rules can be edited and given back", async () => {
	const { stdout } = await fanmeter(["lenses", "--print-rules"]);
	const rules = save("rules.yaml", stdout.replace("cost: 4", "cost: 0"));
	const { diff } = await json(["lenses", "--diff", save("change.diff", DIFF), "--rules", rules]);
	expect(diff.run[0].name).toBe("security-review");
});

test("logged reviews are read back, no-ops too, even after a line that was cut short", async () => {
	const log = save("log.jsonl", `${jsonLines([review("fixed", "a")])}{"agents_run":["a`);
	const logNoOp = () =>
		fanmeter(["log-review", log, "--lenses", "a, b", "--outcome", "no-op", "--diff", "-"], { input: DIFF });
	await Promise.all([logNoOp(), logNoOp()]);
	expect(await json(["lenses", log])).toMatchObject({
		lenses: [
			{ name: "a", dispatches: 3, no_ops: 2 },
			{ name: "b", dispatches: 2, no_ops: 2 },
		],
		by_domain: [{ domain: null }, { domain: "code+docs+security" }],
		warnings: [{ code: "unreadable-lines" }],
	});
});

test("log-review starts a log, and leaves a file that is something else alone", async () => {
	const flags = ["--lenses", "a", "--outcome", "fixed", "--found", "2"];
	const [fresh, notes] = [join(tempDir(), "new", "log.jsonl"), save("notes.txt", "My notes\n")];
	const [, refused] = await Promise.all([fresh, notes].map((path) => fanmeter(["log-review", path, ...flags])));
	expect(JSON.parse(readFileSync(fresh, "utf8"))).toMatchObject({
		agents_run: ["a"],
		outcome: "fixed",
		issues_found: 2,
	});
	expect([refused.exitCode, readFileSync(notes, "utf8")]).toEqual([2, "My notes\n"]);
});

test.concurrent.each([
	{
		args: [save("log.jsonl", `${tenReviews}{"agents_run":[],"outcome":"fine"}`)],
		message: /log\.jsonl, line 11.*\n.*outcome/,
	},
	{ args: ["--diff", save("names.txt", "src/a.ts\n")], message: /names\.txt is not a unified diff/ },
])("exits 2 with $message", async ({ args, message }) => {
	expect(await fanmeter(["lenses", ...args])).toMatchObject({
		exitCode: 2,
		stdout: "",
		stderr: expect.stringMatching(message),
	});
});

test("a rule matches a name that git wrote in octal", async () => {
	const rules = "{ domains: { pay: { paths: [paiées/**] } }, lenses: [{ name: pay-review, cost: 1, domains: [pay] }] }";
	const name = String.raw`pai\303\251es/a.ts`;
	const input = `diff --git "a/${name}" "b/${name}"\n--- "a/${name}"\n+++ "b/${name}"\n@@ -1 +1 @@\n-a\n+b\n`;
	const { diff } = await json(["lenses", "--diff", "-", "--rules", save("rules.yaml", rules)], { input });
	expect(diff.run).toMatchObject([{ name: "pay-review", files: ["paiées/a.ts"] }]);
});
