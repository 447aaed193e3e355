import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { adviseFiles } from "@fanmeter/analysis/node";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { fanmeter, tempDir } from "../cli.js";

const { advice } = await adviseFiles([join(import.meta.dirname, "../../dist/example-history")]);

function folderWith(files, folder = tempDir()) {
	for (const [name, text] of Object.entries(files)) {
		mkdirSync(dirname(join(folder, name)), { recursive: true });
		writeFileSync(join(folder, name), text);
	}
	return folder;
}

function repository(commits) {
	const cwd = tempDir();
	const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
	const git = (...args) => execFileSync("git", [...author, ...args], { cwd, stdio: "ignore" });
	git("init");
	for (const [message, files] of Object.entries(commits)) {
		folderWith(files, cwd);
		git("add", "--all");
		git("commit", "--message", message);
	}
	return cwd;
}

async function write(code, cwd, ...flags) {
	const item = advice.findIndex((one) => one.code === code) + 1;
	const result = await fanmeter(["advise", "--example", "--experiment", "try", "--item", `${item}`, ...flags], { cwd });
	const read = (path) => (existsSync(join(cwd, "try", path)) ? readFileSync(join(cwd, "try", path), "utf8") : null);
	const arms = (path) => ["as-is", "advised"].map((arm) => read(`configs/${arm}/${path}`));
	return { ...result, arms, file: parse(read("experiment.yaml") ?? "") };
}

test.concurrent("in a repository, the tasks are its commits, and both arms start from today's configuration", async () => {
	const cwd = repository({
		Start: { "sum.sh": "echo 0" },
		"Add two numbers": { "sum.sh": "expr $1 + $2", "tests/sum.sh": '[ "$(sh sum.sh 1 2)" = 3 ]', "CLAUDE.md": "Rules" },
	});
	const { stdout, file, arms } = await write("delegate-reading", cwd, "--test", "sh {tests}");
	expect(stdout).toContain("1 task from your commits");
	expect(file).toMatchObject({
		repository: "..",
		arms: ["advised", "as-is"].map((name) => ({ name, driver: "claude-code" })),
		tasks: [{ prompt: "Add two numbers", tests: ["tests/sum.sh"] }],
	});
	expect(arms("CLAUDE.md")).toEqual(["Rules", "Rules"]);
	expect(arms(".claude/CLAUDE.md")).toEqual(["", expect.stringContaining("reader subagent")]);
	expect(arms(".claude/agents/reader.md")).toEqual([null, expect.stringContaining("name: reader")]);
});

test.concurrent("where no commit makes a task, it says why and writes a sample", async () => {
	const own = '\ufeff{"cleanupPeriodDays": 90}\r\n';
	const cwd = repository({ Start: { Makefile: "", ".claude/settings.json": own } });
	const { stdout, file, arms } = await write("cache-lifetime", cwd);
	expect([stdout, file.tasks]).toMatchObject([
		expect.stringContaining("No recent commit changed"),
		[{ name: "sample" }],
	]);
	expect(arms(".claude/settings.json").map((text) => JSON.parse(text.replace("\ufeff", "")))).toEqual(
		["5m", "1h"].map((promptCacheTtl) => ({ cleanupPeriodDays: 90, promptCacheTtl })),
	);
	expect(readFileSync(join(cwd, ".claude/settings.json"), "utf8")).toBe(own);
});

test.concurrent("it changes one field of the user's own agent", async () => {
	const path = ".claude/agents/reviewer.md";
	const own = "---\r\nname: reviewer\r\nmodel: opus\r\ntools:\r\n- Read\r\n---\r\nReview.\r\n";
	const { model } = advice.find(({ code }) => code === "cheaper-model").change;
	expect((await write("cheaper-model", folderWith({ [path]: own }))).arms(path)).toEqual([
		own,
		own.replace("opus", model),
	]);
});

test.concurrent("it writes nothing when the user's file is broken", async () => {
	const result = await write("cache-lifetime", folderWith({ ".claude/settings.json": "{" }));
	expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(".claude/settings.json"), file: null });
});
