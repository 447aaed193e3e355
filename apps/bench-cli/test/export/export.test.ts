import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CLI, fanmeter, tempDir } from "../cli.js";
import { capture, json } from "../history/data.js";

const [fanout, inline] = ["2.1.358/fanout", "2.1.358/inline"].map((name) => capture(name).projects);
const STORED = join(import.meta.dirname, "../data/export-1");

test("two people's exports are split by user, and narrowed by user or by a project's own name", async () => {
	const [team, env] = [tempDir(), { FANMETER_EXPORT_KEY: "the whole team's secret" }];
	const { stdout } = await fanmeter(["export", fanout, "--out", join(team, "ann.jsonl"), "--user", "ann"], { env });
	await fanmeter(["export", inline, "--out", join(team, "bob.export"), "--user", "bob"], { env });
	const [all, bob, shown] = await Promise.all([
		json(["meter", team, "--project", "project"], { env }),
		json(["advise", team, "--user", "bob"]),
		fanmeter(["export", "--show", join(team, "ann.jsonl")]),
	]);

	expect(stdout).toMatch(/holds 1 session in \d+ KB: 1 added and 0 updated/);
	expect([Object.keys(all.by_user).sort(), Object.keys(all.by_project).length]).toEqual([["ann", "bob"], 1]);
	expect(bob.totals.cost_usd).toBeCloseTo(all.by_user.bob.cost_usd, 9);
	expect(shown.stdout).toMatch(/Users: ann\n.*Projects: 1 hashed/s);
});

test("in an export, a path names one project and a folder's name all of that name", async () => {
	const [history, env] = [tempDir(), { FANMETER_EXPORT_KEY: "the whole team's secret" }];
	const out = join(tempDir(), "export.jsonl");
	for (const [folder, projects] of Object.entries({ work: fanout, play: inline })) {
		const name = readdirSync(projects, { recursive: true }).find((path) => /[\da-f-]{36}\.jsonl$/.test(path));
		const text = readFileSync(join(projects, name), "utf8").replaceAll("/demo/project", `/${folder}/shop`);
		writeFileSync(join(history, `${folder}.jsonl`), text);
	}
	await fanmeter(["export", history, "--out", out], { env });
	const count = async (project) => (await json(["meter", out, "--project", project], { env })).sessions;

	expect(await Promise.all(["shop", "/work/shop"].map(count))).toEqual([2, 1]);
	expect(await json(["export", "--out", out, "--remove", "/play/shop"], { env })).toMatchObject({
		removed: 1,
		total: 1,
	});
});

test("a kept history is read with no path, counts once beside its transcripts, and can be deleted from", async () => {
	const env = { HOME: tempDir() };
	const projects = join(env.HOME, ".claude/projects");
	cpSync(fanout, projects, { recursive: true });
	await fanmeter(["export", "--keep"], { env });
	const [live, beside] = await Promise.all([json(["meter", projects]), json(["meter"], { env })]);
	rmSync(projects, { recursive: true });
	const alone = await json(["meter"], { env });

	expect(beside).toEqual(live);
	expect([alone.totals, alone.by_project]).toEqual([live.totals, live.by_project]);
	expect(await json(["export", "--keep", "--remove", "/demo/project"], { env })).toMatchObject({
		removed: 1,
		total: 0,
	});
});

test("a writer that is killed halfway leaves the export as it was", async () => {
	const folder = tempDir();
	const out = join(folder, "all.jsonl");
	await fanmeter(["export", inline, "--out", out]);
	const before = readFileSync(out);
	const limited = ["-c", 'ulimit -f 2; exec "$@"', "sh", process.execPath, CLI];
	const options = { reject: false, extendEnv: false, env: { HOME: tempDir() } };
	const { signal } = await execa("/bin/sh", [...limited, "export", fanout, "--out", out, "--no-cache"], options);

	const written = readdirSync(folder).filter((name) => !name.endsWith(".lock"));
	expect([signal, written.length, readFileSync(out)]).toEqual(["SIGXFSZ", 2, before]);
});

test("the first version's export opens whole, and its requests have the documented columns", async () => {
	const [meter, csv] = await Promise.all([
		json(["meter", join(STORED, "export.jsonl"), "--by", "tool"]),
		fanmeter(["meter", join(STORED, "export.jsonl"), "--by", "request", "--format", "csv"]),
	]);
	const [header, ...rows] = csv.stdout.split("\n");
	const manual = readFileSync(new URL("../../../../docs/export.md", import.meta.url), "utf8");
	const table = /\| Columns \|.*?\n\n/s.exec(manual)[0];

	expect(meter).toMatchObject(JSON.parse(readFileSync(join(STORED, "meter.json"), "utf8")));
	expect(rows.length).toBeGreaterThanOrEqual(meter.totals.messages);
	expect(
		table
			.match(/^\|.*?\|/gm)
			.join()
			.match(/(?<=`)\w+(?=`)/g),
	).toEqual(header.split(","));
});

test.each([
	{ args: ["export", fanout], error: /Give --out FILE/ },
	{ args: ["export", fanout, "--out", "x"], env: { FANMETER_EXPORT_KEY: "short" }, error: /at least 16 characters/ },
	{ args: ["meter", fanout, "--user", "ann"], error: /No session is ann's. Only an export/ },
	{ args: ["meter", fanout, "--project", "shop"], error: /The projects are project\./ },
	{ args: ["meter", fanout, "--by", "request"], error: /--format csv/ },
])("$error", async ({ args, env, error }) => {
	expect(await fanmeter(args, { env })).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(error) });
});
