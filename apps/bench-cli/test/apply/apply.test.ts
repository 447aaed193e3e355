import {
	chmodSync,
	cpSync,
	existsSync,
	lstatSync,
	mkdirSync,
	readdirSync,
	readFileSync,
	statSync,
	symlinkSync,
	writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";

const EXAMPLE = join(import.meta.dirname, "../../dist/example-history");
const SETTINGS = ".claude/settings.json";
const RECORDS = ".local/share/fanmeter/applied";

/** A home with these files, from which commands read the example history. */
function homeWith(files = {}, env = {}) {
	const [HOME, cwd] = [tempDir(), tempDir()];
	const at = (name) => (name.startsWith("./") ? join(cwd, name) : join(HOME, name));
	for (const [name, text] of Object.entries(files)) {
		mkdirSync(dirname(at(name)), { recursive: true });
		writeFileSync(at(name), text);
	}
	const run = (command, ...args) => fanmeter([command, EXAMPLE, ...args], { cwd, env: { HOME, ...env } });
	return {
		at,
		run,
		read: (name) => readFileSync(at(name), "utf8"),
		apply: (item) => run("apply", "--item", item, "--yes"),
	};
}

test("shows the edit, and writes nothing without a terminal or --yes", async () => {
	const own = '{\n  "env": { "KEY": "SECRET" }\n}\n';
	const { run, read, at } = homeWith({ [SETTINGS]: own, [`./${SETTINGS}`]: '{"promptCacheTtl": "5m"}' });
	const { stdout, stderr, exitCode } = await run("apply", "--item", "1");
	expect([exitCode, stderr]).toEqual([2, expect.stringContaining("Add --yes")]);
	expect(stdout).toContain('+  "promptCacheTtl": "1h",');
	expect(stdout).toContain("In this project, .claude/settings.json sets promptCacheTtl otherwise");
	expect(stdout).not.toContain("SECRET");
	expect([read(SETTINGS), existsSync(at(RECORDS))]).toEqual([own, false]);
});

test("makes the edit whole when the reader of its diff has left", async () => {
	const { apply, read } = homeWith({ [SETTINGS]: "{}" });
	const applying = apply("cache-lifetime");
	applying.stdout.destroy();
	expect((await applying).exitCode).toBe(0);
	expect(JSON.parse(read(SETTINGS))).toEqual({ promptCacheTtl: "1h" });
});

test("writes through a link, keeps a private record, stops offering the change, and takes back the one that is named", async () => {
	const { apply, run, read, at } = homeWith({
		"dotfiles/settings.json": '{"key": "SECRET"}',
		".claude/CLAUDE.md": "Mine.\n",
	});
	chmodSync(at("dotfiles/settings.json"), 0o600);
	symlinkSync(at("dotfiles/settings.json"), at(SETTINGS));
	for (const code of ["delegate-reading", "long-context"]) expect(await apply(code)).toMatchObject({ exitCode: 0 });
	expect([lstatSync(at(SETTINGS)).isSymbolicLink(), statSync(at(SETTINGS)).mode & 0o777]).toEqual([true, 0o600]);
	expect(read(".claude/CLAUDE.md")).toMatch(/^Mine.\n\n.* the reader subagent/);
	expect(read(".claude/agents/reader.md")).toMatch(/^---\nname: reader\n.*\ntools: Read, Grep, Glob, Bash\nmodel: /);
	for (const name of readdirSync(at(RECORDS))) {
		expect(statSync(at(join(RECORDS, name))).mode & 0o777).toBe(0o600);
		expect(read(join(RECORDS, name))).not.toContain("SECRET");
	}

	const { taken, applied } = JSON.parse((await run("advise", "--json")).stdout);
	const codes = ["delegate-reading", "long-context"];
	expect([taken, applied].map((list) => list.map(({ code }) => code))).toEqual([codes, codes]);
	expect((await run("advise")).stdout.split("\n").length).toBeLessThanOrEqual(40);

	await run("apply", "--undo", "--item", "delegate-reading", "--yes");
	expect([read(".claude/CLAUDE.md"), existsSync(at(".claude/agents/reader.md"))]).toEqual(["Mine.\n", false]);
	expect(read(SETTINGS)).toContain("autoCompactWindow");
});

test("follows CLAUDE_CONFIG_DIR, and edits a project's agent where that is the one in force", async () => {
	const moved = tempDir();
	const agent = "./.claude/agents/reviewer.md";
	const { apply, read } = homeWith({ [agent]: "---\nname: reviewer\n---\nReview.\n" }, { CLAUDE_CONFIG_DIR: moved });
	await Promise.all([apply("cache-lifetime"), apply("cheaper-model")]);
	expect(JSON.parse(readFileSync(join(moved, "settings.json"), "utf8"))).toEqual({ promptCacheTtl: "1h" });
	expect(read(agent)).toBe("---\nname: reviewer\nmodel: claude-sonnet-5-6\n---\nReview.\n");
});

test.each([
	{ item: "1", text: '{"a": }', says: "line 1 is not valid JSON" },
	{ item: "1", text: Buffer.from("\ufeff{}", "utf16le"), says: "it is not UTF-8 text" },
	{ item: "cache-lifetime", text: '{"promptCacheTtl": "1h"}', says: "already" },
	{ item: "cheaper-model", text: "{}", says: "there is no such file" },
	{ item: "99", text: "{}", says: "1. cache-lifetime" },
])("leaves all as it was, and says $says", async ({ item, text, says }) => {
	const { apply, at } = homeWith({ [SETTINGS]: text });
	expect(await apply(item)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(says) });
	expect([readFileSync(at(SETTINGS)), existsSync(at(RECORDS))]).toEqual([Buffer.from(text), false]);
});

test("undoes an edit that version 1 of the record holds, and passes over a newer one with a warning", async () => {
	const { run, read, at } = homeWith({ [SETTINGS]: '{"promptCacheTtl": "1h", "theme": "dark"}' });
	cpSync(join(import.meta.dirname, "../data/applied"), at(RECORDS), { recursive: true });
	const name = join(RECORDS, readdirSync(at(RECORDS))[0]);
	writeFileSync(at(name), read(name).replace("/home/ann/.claude/settings.json", at(SETTINGS)));
	writeFileSync(at(join(RECORDS, "later.json")), '{"version": 2}');
	expect(await run("apply", "--undo", "--yes")).toMatchObject({
		exitCode: 0,
		stderr: expect.stringContaining("a newer fanmeter"),
	});
	expect([read(SETTINGS), readdirSync(at(RECORDS))]).toEqual([
		'{"promptCacheTtl": "5m", "theme": "dark"}',
		["later.json"],
	]);
});
