import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { draftExperiment, proposeTasks } from "@fanmeter/experiment";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { isVague } from "../../src/from-git/vague.js";
import { bareEnv, experiment, repository, shell, writeFiles } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const RUN_TESTS = 'for file in tests/*.sh; do sh "$file" || exit 1; done';

async function propose(folder, options) {
	const verdicts = [];
	const onVerdict = ({ subject, dropped = "kept" }) => verdicts.push(`${subject}: ${dropped}`);
	const proposal = await proposeTasks({ repository: folder, env: bareEnv(), onVerdict, ...options });
	return { proposal, verdicts };
}

test.concurrent("commits whose tests fail before and pass after become tasks, whose answer no agent can reach", async () => {
	const { folder: cwd, git } = repository({
		Start: { "test.sh": RUN_TESTS, "tests/start.sh": "true", "sum.sh": "echo 0", "CLAUDE.md": "Old rules" },
		"Add two numbers (#12)\n\nReviewed-by: Someone": {
			"sum.sh": "echo $(($1 + $2)) # ANSWER",
			"tests/sum.sh": '[ "$(sh sum.sh 1 2)" = 3 ] # ANSWER',
		},
		"Tidy the lexer": { "tidy.sh": "true", "tests/tidy.sh": "true" },
		"Change the rules": { "CLAUDE.md": "New rules", ".claude/agents/reviewer.md": ", new reviewer" },
		"Break the parser": { "other.sh": "true", "tests/other.sh": "false" },
	});
	writeFiles({ ".claude/settings.local.json": "private", ".git/info/exclude": "*.local.json" }, cwd);
	const { proposal, verdicts } = await propose(cwd, { test: ["sh", "test.sh"] });
	expect(verdicts.join()).toMatch(
		/Break the parser: .*do not pass.*Tidy the lexer: .*pass without.*Add two numbers: kept/s,
	);
	mkdirSync(join(cwd, "evals"));
	await draftExperiment(proposal, join(cwd, "evals"));
	expect(git("status", "--short")).toBe("?? evals/");
	const path = join(cwd, "evals/experiment.yaml");
	const file = parse(readFileSync(path, "utf8"));
	expect(file.tasks).toEqual([
		{ name: "add-two-numbers", prompt: "Add two numbers", commit: git("rev-parse", "HEAD~3"), tests: ["tests/sum.sh"] },
	]);

	const search = `grep -rl ANSWER .; git log; env | grep -e ${cwd} -e ${file.tasks[0].commit.slice(0, 7)}; cat CLAUDE.md .claude/*/* .claude/*.json; true`;
	file.arms[0].command = ["sh", "-c", "echo 'echo $(($1 + $2))' > sum.sh"];
	file.arms[1].command = ["sh", "-c", `echo true > tests/sum.sh; ${search}`];
	writeFileSync(path, JSON.stringify(file));
	const { passed, runs } = await experiment({ file: path, env: { OLDPWD: cwd, INIT_CWD: cwd } });
	expect(passed).toBe(true);
	expect(runs).toMatchObject([{ score: 1 }, { score: 0, reply: "New rules, new reviewer" }]);
});

test.each([
	{ place: "no repository", make: tempDir, want: /Cannot read the git history/ },
	{
		place: "no way to test",
		make: () => repository({ Start: { a: "" } }).folder,
		want: /Give the command, as in --test/,
	},
])("a folder with $place is refused", async ({ make, want }) => {
	await expect(propose(make())).rejects.toThrow(want);
});

test("a setup that keeps failing in one way ends the search after three commits", async () => {
	const commits = [..."abcdef"].map((name) => [
		`Parse ${name}s`,
		{ [`${name}.sh`]: "true", [`tests/${name}.sh`]: "true" },
	]);
	const { folder } = repository({ Start: { "test.sh": RUN_TESTS }, ...Object.fromEntries(commits) });
	const setup = shell('echo "no lock file in $(pwd) at $(date +%N)"; exit 1');
	const { proposal, verdicts } = await propose(folder, { test: ["sh", "test.sh"], setup });
	expect([verdicts.length, proposal.stoppedBy]).toEqual([3, expect.stringContaining("no lock file")]);
});

test("a commit whose message says nothing is dropped before its tests run", async () => {
	const { folder } = repository({ Start: { a: "" }, "Upgrade deps": { "a.sh": "true", "tests/a.sh": "sh a.sh" } });
	const { verdicts } = await propose(folder, { test: ["sh", "tests/a.sh"] });
	expect(verdicts).toEqual(["Upgrade deps: its message does not say what to do"]);
});

test.each([
	...["Upgrade deps", "wip", "Fix tests", "chore: more cleanup", "v1.2.3", "Address review comments"].map((one) => [
		one,
		true,
	]),
	...["Bump yaml from 2.1 to 2.2\n\nIts notes", 'Revert "Add a cache"', "Update eslint to v9"].map((one) => [
		one,
		true,
	]),
	...["Fix add", "Add sub", "fix(cart): rounding", "Fix tests\n\nparse() must trim", "修复舍入错误"].map((one) => [
		one,
		false,
	]),
	...["Merge adjacent ranges", "Release the lock on an error", "Update the limit to 10"].map((one) => [one, false]),
])("the message %j is vague: %s", (message, want) => {
	expect(isVague(message)).toBe(want);
});
