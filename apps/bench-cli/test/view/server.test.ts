import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATA, jsonl } from "@fanmeter/samples/captures";
import { expect, test, vi } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { capture, folderOf, json, prompt, reply } from "../history/data.js";
import { runOf, savedRuns } from "../pages/runs.js";
import { dollars, LONG_TASK, startSubagent, view, writeHistory } from "./viewer.js";

test("it answers only to its own link, by a local name, and only reads", async () => {
	const { link, ask } = await view([writeHistory()]);
	expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
	const cases = [
		[200, "api/meter"],
		[200, "", { headers: { Host: "localhost:9000" } }],
		[403, "api/meter", { root: "/" }],
		[403, "api/meter", { root: `/${"0".repeat(32)}/` }],
		[403, "api/meter", { headers: { Host: "fanmeter.test" } }],
		[403, "api/meter", { headers: { Host: "localhost.fanmeter.test" } }],
		[405, "api/meter", { method: "POST" }],
		[404, "../main.js"],
		[404, "api/constructor"],
		[400, "api/meter?since=soon"],
	];
	for (const [status, path, options] of cases)
		expect([path, (await ask(path, options)).status]).toEqual([path, status]);
	expect((await ask("")).headers).toMatchObject({
		"content-security-policy": expect.stringContaining("default-src 'none'"),
		"referrer-policy": "no-referrer",
		"cache-control": "no-store",
	});
});

test("it serves what it was given, and no session beside that", async () => {
	const folder = writeHistory();
	const { ask, read } = await view([join(folder, "s.jsonl")]);
	expect(Object.keys((await read("meter")).meter.by_session)).toEqual(["s"]);
	for (const name of ["t", "../t.jsonl", join(folder, "t.jsonl"), ""])
		expect((await ask(`api/session?session=${encodeURIComponent(name)}`)).status).toBe(404);
});

test("with no path it finds the history, and its figures are those of meter, advise and trace", async () => {
	const { projects } = capture("2.1.358/forked");
	const { read } = await view([], { env: { HOME: tempDir(), TZ: "UTC", CLAUDE_CONFIG_DIR: join(projects, "..") } });
	const [meter, advice] = await Promise.all([json(["meter", projects]), json(["advise", projects])]);
	expect((await read("meter")).meter.by_session).toEqual(meter.by_session);
	expect((await read("advice")).report.replays).toEqual(advice.replays);
	expect(meter.sessions).toBe(2);
	for (const [id, { cost_usd, messages }] of Object.entries(meter.by_session)) {
		const { total } = (await read(`session?session=${id}`)).trace;
		expect([total.cost_usd, total.requests]).toEqual([expect.closeTo(cost_usd, 10), messages]);
	}
});

test.each(["2.1.229/background", "codex/0.169.0/nested", "opencode/1.19.5/nested", "gemini/0.72.0/fanout"])(
	"a session of %s costs on its own page what it costs in the list, and so do its subagents",
	async (name) => {
		const folder = join(DATA, /^\d/.test(name) ? "captures" : "clients", name);
		const { read } = await view([folder]);
		const [[id, listed]] = Object.entries((await read("meter")).meter.by_session);
		const { trace, subagentSpend } = await read(`progress?session=${id}`);
		const describe = ({ id, status, started_at, ended_at, own, waited_seconds }) => [
			id,
			status,
			started_at,
			ended_at,
			own,
			waited_seconds,
		];
		expect(trace.agents.map(describe)).toEqual((await read(`session?session=${id}`)).trace.agents.map(describe));
		expect(listed.subagent_cost_usd).toBeGreaterThan(0);
		expect(trace.total.cost_usd).toBeCloseTo(listed.cost_usd, 10);
		expect(subagentSpend.cost_usd).toBeCloseTo(listed.subagent_cost_usd, 10);
	},
);

test("the engine's runs open as sessions do", async () => {
	const { read } = await view([savedRuns(runOf(), runOf({ id: "run-2", children: 1 }))]);
	const { trace } = await read("session?session=run-2");
	expect([trace.agents.length, trace.total.cost_usd]).toEqual([2, expect.closeTo(0.04, 10)]);
});

test("a session comes without its text, and an agent with all of its own", async () => {
	const { ask, read } = await view([writeHistory()]);
	expect((await ask("api/session?session=s")).text).not.toMatch(/Then stop|class Pool/);
	const { trace } = await read("session?session=s");
	expect(trace.delegations).toMatchObject([{ agent_ids: ["a"], verdict: expect.stringMatching(/paid|lost|unclear/) }]);
	expect(await read("agent?session=s&agent=a")).toMatchObject({ goal: LONG_TASK, summary: "It leaks on close." });
	expect(await read("call?session=s&agent=a&call=r")).toEqual({
		input: { file_path: "/demo/app/pool.ts" },
		output: "class Pool {}",
	});
	for (const path of ["agent?session=s&agent=z", "call?session=s&agent=a&call=z"])
		expect((await ask(`api/${path}`)).status).toBe(404);
});

test("a session's id opens it, and one that names none is refused", async () => {
	const folder = writeHistory();
	expect((await view([folder, "t"])).link).toMatch(/#session=t$/);
	const { exitCode, stderr } = await fanmeter(["view", "--no-open", folder, "x"]);
	expect([exitCode, stderr]).toEqual([2, expect.stringContaining("No session's id begins with x.")]);
});

test("the bill's parts add up at every level, in the history and in a session", async () => {
	const { read } = await view(["--example"]);
	const { meter, bill } = await read("meter");
	const [dearest] = bill.sessions;
	const session = await read(`session?session=${dearest.id}`);
	expect([bill.cost_usd, session.bill.cost_usd]).toEqual([
		expect.closeTo(meter.totals.cost_usd, 6),
		expect.closeTo(dearest.cost_usd, 6),
	]);
	const findGaps = ({ label, cost_usd, parts }) => {
		const sum = parts.reduce((usd, part) => usd + part.cost_usd, 0);
		return [...(parts.length > 0 && Math.abs(sum - cost_usd) > 1e-6 ? [label] : []), ...parts.flatMap(findGaps)];
	};
	expect([bill, session.bill].flatMap(findGaps)).toEqual([]);
	const files = bill.parts.find(({ key }) => key === "result").parts.find(({ key }) => key === "Read").parts;
	expect(files[0]).toMatchObject({ is_file: true, sessions: expect.arrayContaining([expect.anything()]) });
});

test("the next answer follows a session's files as they grow, appear and go", async () => {
	const folder = writeHistory();
	const { ask, read } = await view([folder]);
	const path = "api/session?session=s";
	const headers = { "If-None-Match": (await ask(path)).headers.etag };
	expect((await ask(path, { headers })).status).toBe(304);

	const { main, child } = startSubagent();
	appendFileSync(join(folder, "s.jsonl"), jsonl(...main));
	expect(JSON.parse((await ask(path, { headers })).text).trace.total.cost_usd).toBeCloseTo(0.09, 10);
	writeFileSync(join(folder, "s/subagents/agent-b.jsonl"), `${jsonl(...child)}{"half a`);
	const { trace } = await read("session?session=s");
	expect([trace.runs[0].status, trace.total.cost_usd]).toEqual(["running", expect.closeTo(0.13, 10)]);
	expect(trace.agents.map(({ agent_type, status }) => `${agent_type} ${status}`)).toEqual([
		"main running",
		"Explore completed",
		"tester running",
	]);

	for (const name of ["s", "s.jsonl"]) rmSync(join(folder, name), { recursive: true });
	expect((await ask(path)).status).toBe(404);
});

test("a session that broke off long ago is not running", async () => {
	const rows = [
		prompt("Go"),
		reply("m", dollars(1), { stop_reason: "tool_use", content: startSubagent().child[1].message.content }),
	];
	const { read } = await view([folderOf({ "s.jsonl": rows })]);
	const { trace } = await read("session?session=s");
	expect([trace.runs[0].status, trace.agents[0].status]).toEqual(["unknown", "unknown"]);
});

test("the link keeps the period, and a port that is taken is refused", async () => {
	const { link } = await view(["--example", "--since", "2026-09-08"]);
	expect(link).toMatch(/\/#since=2026-09-08$/);
	const { exitCode, stderr } = await fanmeter(["view", "--example", "--no-open", "--port", new URL(link).port]);
	expect([exitCode, stderr]).toEqual([2, expect.stringContaining("is in use. Give another with --port")]);
});

test.each([
	{ args: ["none.jsonl"], says: "none.jsonl does not exist" },
	{ args: ["-"], says: "cannot be read twice" },
	{ args: [], says: "There is no Claude Code history" },
])("$args is refused at once: $says", async ({ args, says }) => {
	const { exitCode, stderr } = await fanmeter(["view", "--no-open", ...args]);
	expect([exitCode, stderr]).toEqual([2, expect.stringContaining(says)]);
});

test.runIf(process.platform === "linux")(
	"it opens its link through a private file, never on a command line, and goes on serving if there is none",
	async () => {
		const bin = tempDir();
		const start = async (wanted, then = () => {}) => {
			const child = fanmeter(["view", "--example"], { env: { PATH: bin } });
			const said = { stdout: "", stderr: "" };
			for (const name in said) child[name].on("data", (chunk) => (said[name] += chunk));
			try {
				await vi.waitFor(() => wanted(said), { timeout: 120_000 });
				expect((await fetch(said.stdout.trim())).status).toBe(200);
				await vi.waitFor(then, { timeout: 120_000 });
			} finally {
				child.kill();
			}
		};
		await start(({ stderr }) => expect(stderr).toContain("No browser could be opened."));
		const opener = `#!/bin/sh\n(echo "$@"; /usr/bin/stat -c %a "$1"; /bin/cat "$1") > '${bin}/opened'\n`;
		writeFileSync(join(bin, "xdg-open"), opener, { mode: 0o755 });
		await start(
			({ stdout }) => {
				const [argument, mode, page] = readFileSync(join(bin, "opened"), "utf8").split("\n");
				expect([argument, mode]).toEqual([expect.stringMatching(/^\/.*\/open\.html$/), "600"]);
				expect(page).toContain(`url=${stdout.trim()}"`);
			},
			() => expect(existsSync(readFileSync(join(bin, "opened"), "utf8").split("\n")[0])).toBe(false),
		);
	},
);
