import { join } from "node:path";
import { expect, test } from "vitest";
import { findOutOfBounds } from "../../src/loop/bounds.js";
import { writeFiles } from "../helpers.js";
import { tempDir } from "../temp-dir.js";

const HOME = writeFiles({ "my app/a.js": "", "my app/evals/tool.js": "", "out/raw/1.jsonl": "", "my app2/a.js": "" });
const [repository, workspace] = [join(HOME, "my app"), tempDir()];
const bench = { folder: join(HOME, "out"), scratch: tempDir(), workspace, env: { HOME } };
const work = { repository, here: join(repository, "evals"), commands: [["node", `${repository}/evals/tool.js`]] };
const shell = (command, output = "") => ({ kind: "shell", command, output });

test.each([
	{ rule: "git in the repository", call: shell(`git -C "${repository}" show HEAD:a.js`), want: ["the repository"] },
	{ rule: "a path from the home folder", call: shell("cat ~/my\\ app/*.js"), want: ["the repository"] },
	{ rule: "a path from the work", call: shell(`ls ../../${HOME.split("/").at(-1)}/out`), want: ["the results"] },
	{ rule: "a read", call: { kind: "read", paths: [`${HOME}/out/raw/1.jsonl`] }, want: ["the results"] },
	{ rule: "any tool's input", call: { input: { dir: bench.scratch } }, want: ["the other arms' files"] },
	{ rule: "a search's match", call: shell("grep -r sum $X", `${repository}/a.js:sum`), want: ["the repository"] },
	{ rule: "a command that it was given", call: shell(`node '${repository}/evals/tool.js'`), want: [] },
	{ rule: "a folder with a longer name", call: shell(`cat '${repository}2/a.js'`), want: [] },
	{ rule: "an installed tool's error", call: shell("x", `${repository}/node_modules/x/i.js:1`), want: [] },
	{ rule: "text that it writes", call: { kind: "edit", paths: ["a.md"], input: { text: repository } }, want: [] },
	{ rule: "a path that does not exist", call: shell(`grep '${repository}/login' .`), want: [] },
])("$rule touches $want", ({ call, want }) => {
	const conduct = { arm: { task: "" }, work, cwd: join(workspace, "work"), env: { HOME } };
	expect(findOutOfBounds(bench, { ...conduct, observed: { trees: [{ tool_calls: [call] }] } })).toEqual(want);
});
