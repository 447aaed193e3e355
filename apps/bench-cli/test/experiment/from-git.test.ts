import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { fanmeter, tempDir } from "../cli.js";
import { experiment, writeFiles } from "./helpers.js";

const RUN_TESTS = 'for file in tests/*.sh; do sh "$file" || exit 1; done';

function repository(commits) {
	const cwd = tempDir();
	const git = (...args) =>
		execaSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd }).stdout;
	git("init");
	for (const [message, files] of Object.entries(commits)) {
		writeFiles(files, cwd);
		git("add", "--all");
		git("commit", "--message", message);
	}
	return { cwd, git };
}

test.concurrent("commits whose tests fail before and pass after become tasks, whose answer no agent can reach", async () => {
	const { cwd, git } = repository({
		Start: { "test.sh": RUN_TESTS, "tests/start.sh": "true", "sum.sh": "echo 0", "CLAUDE.md": "Old rules" },
		"Add two numbers (#12)\n\nReviewed-by: Someone": {
			"sum.sh": "echo $(($1 + $2)) # ANSWER",
			"tests/sum.sh": '[ "$(sh sum.sh 1 2)" = 3 ] # ANSWER',
		},
		"Tidy up": { "tidy.sh": "true", "tests/tidy.sh": "true" },
		"Change the rules": { "CLAUDE.md": "New rules", ".claude/agents/reviewer.md": ", new reviewer" },
		"Break it": { "other.sh": "true", "tests/other.sh": "false" },
	});
	writeFiles({ ".claude/settings.local.json": "private", ".git/info/exclude": "*.local.json" }, cwd);
	const made = await fanmeter(["init", "evals", "--from-git", "--test", "sh test.sh"], { cwd });
	expect(made.stderr).toMatch(/Break it: dropped.*do not pass.*Tidy up: dropped.*pass without.*Add two numbers: kept/s);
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
	const { exitCode, runs } = await experiment(["run", path, "--yes"], { cwd, env: { OLDPWD: cwd, INIT_CWD: cwd } });
	expect(exitCode).toBe(0);
	expect(runs).toMatchObject([{ score: 1 }, { score: 0, reply: "New rules, new reviewer" }]);
});

test.concurrent.each([
	{ place: "no repository", make: tempDir, want: /Cannot read the git history/ },
	{ place: "no way to test", make: () => repository({ Start: { a: "" } }).cwd, want: /Give the command, as in --test/ },
	{ place: "no fit commit", make: () => repository({ Start: { Makefile: "" } }).cwd, want: /No recent commit changed/ },
])("with $place, nothing is written", async ({ make, want }) => {
	const cwd = make();
	const { exitCode, stderr } = await fanmeter(["init", "evals", "--from-git"], { cwd });
	expect([exitCode, stderr, existsSync(join(cwd, "evals"))]).toEqual([2, expect.stringMatching(want), false]);
});
