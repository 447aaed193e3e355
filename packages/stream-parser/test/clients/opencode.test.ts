import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderOf } from "@fanmeter/samples/transcripts";
import Database from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { readRuns } from "../../src/node.js";
import { readBill } from "../../src/sources/opencode/usage.js";
import { scan } from "../scan.js";
import { capture, isLowerBound, listEvents, listRecords, listRequests, sumBilled, sumRecords } from "./captures.js";

const SESSION = "(id, parent_id, directory, title, version, time_created)";
const V1 = `create table session ${SESSION}; create table message (id, session_id, time_created, data);
	create table part (id, message_id, session_id, data);`;
const V2 = `create table session_v2 ${SESSION}; create table session_message (id, session_id, type, time_created, data);
	create table session_part (message_id, session_id, ordinal, data);`;

const quote = (value) =>
	typeof value === "number" ? value : `'${typeof value === "string" ? value : JSON.stringify(value)}'`;
const insert = (table, ...values) => `insert into ${table} values (${values.map(quote)});`;
const session = (table, id, { parent = "", created = 0 } = {}) =>
	insert(table, id, parent, "/app", "", "1.19.5", created);
const tokens = (output) => ({ input: 60, output, reasoning: 0, cache: { read: 40, write: 0 } });
const reply = (created, more = {}) => ({
	role: "assistant",
	modelID: "m",
	time: { created },
	tokens: tokens(created),
	...more,
});
const v1Reply = (id, created, more) => insert("message", id, "s", created, reply(created, more));
const v2Row = (id, owner, created, { type = "assistant", ...more } = {}) =>
	insert("session_message", id, owner, type, created, {
		time: { created },
		model: { id: "m" },
		tokens: tokens(created),
		...more,
	});

function writeDatabase(...statements) {
	const path = join(folderOf({ "a b#%/.keep": "" }), "a b#%", "opencode.db");
	const database = new Database(path);
	database.exec(`pragma synchronous = off; ${statements.join("\n")}`);
	database.close();
	return path;
}

/** Another process, as OpenCode is, that has the database open. The function has it run more statements. */
async function holdOpen(path, first) {
	const program = `const database = new (require("libsql"))(process.argv[1]);
		process.on("message", (sql) => { database.exec(sql); process.send("done"); });`;
	const options = { cwd: import.meta.dirname, stdio: ["ignore", "inherit", "inherit", "ipc"] };
	const child = spawn(process.execPath, ["-e", program, path], options);
	onTestFinished(() => child.kill());
	const run = (sql) => child.send(sql) && once(child, "message");
	await run(first);
	return run;
}

describe("the database", () => {
	const oneReply = [V1, session("session", "s"), v1Reply("a", 1)];

	test("is read while OpenCode writes: all that is committed, and nothing else", async () => {
		const path = writeDatabase(...oneReply);
		const run = await holdOpen(path, `pragma journal_mode = wal; ${v1Reply("b", 2)} begin; ${v1Reply("c", 3)}`);
		const [before, index] = [readFileSync(path), { folder: folderOf(), key: "test" }];
		expect(listRequests(await scan([path], { index }))).toEqual(["m 60+40:1", "m 60+40:2"]);
		await run("commit");
		expect(listRequests(await scan([path], { index }))).toHaveLength(3);
		expect(readFileSync(path).equals(before)).toBe(true);
	});

	test("is left as it was, with no file made beside it", async () => {
		const bytes = readFileSync(writeDatabase(...oneReply));
		// These two bytes of the header say that it uses a write-ahead log.
		const folder = folderOf({ "opencode.db": bytes.fill(2, 18, 20) });
		expect(listRequests(await scan([folder]))).toEqual(["m 60+40:1"]);
		expect(readdirSync(folder)).toEqual(["opencode.db"]);
		expect(readFileSync(join(folder, "opencode.db")).equals(bytes)).toBe(true);
	});

	const damage = (change) => (path) => writeFileSync(path, change(readFileSync(path)));
	const alter = (sql) => (path) => new Database(path).exec(sql);

	test.each([
		{ cause: "is locked", spoil: (path) => holdOpen(path, "begin exclusive") },
		{ cause: "is damaged", spoil: damage((bytes) => bytes.subarray(0, 5000)) },
		{ cause: "is damaged", spoil: damage((bytes) => bytes.fill(7, 0, 100)) },
		{ cause: "is damaged", spoil: damage((bytes) => bytes.fill(7, 8192, 8300)) },
		{ cause: "Update fanmeter", spoil: alter("alter table message rename column data to body") },
		{ cause: "Update fanmeter", spoil: alter("alter table session rename to thread") },
	])("warns by name when it $cause, and other sources still count", async ({ cause, spoil }) => {
		const path = writeDatabase(...oneReply);
		await spoil(path);
		const { data, ledger } = capture("codex/0.169.0/inline");
		const history = await scan([path, data]);
		expect(history.warnings).toMatchObject([{ code: "unreadable", message: expect.stringContaining(cause) }]);
		expect(history.warnings[0].message).toContain(path);
		expect(sumRecords(history)).toEqual(sumBilled(ledger));
	});

	test.each([
		{ sql: insert("message", "b", "s", 2, '{"role":'), cause: "message b is not whole JSON" },
		{ sql: v1Reply("b", 2, { tokens: { output: "many" } }), cause: "output is not a count" },
		{ sql: "create table session_v3 (id);", cause: "Update fanmeter" },
	])("reads the rest when it says: $cause", async ({ sql, cause }) => {
		const history = await scan([writeDatabase(...oneReply, sql)]);
		expect(history.warnings).toMatchObject([{ message: expect.stringContaining(cause) }]);
		expect(listRequests(history)).toEqual(["m 60+40:1"]);
	});
});

describe("messages", () => {
	const step = (id, data) => insert("part", id, "a", "s", data);
	const finish = (output) => ({ type: "step-finish", tokens: tokens(output) });
	const aborted = { tokens: { input: 0 }, error: { name: "MessageAbortedError" } };

	test.each([
		{
			rule: "each step is a request",
			rows: [v1Reply("a", 2), step("1", finish(1)), step("2", finish(2))],
			outputs: [1, 2],
		},
		{ rule: "a refused request is free", rows: [v1Reply("a", 1, { tokens: null, error: {} })], outputs: [] },
		{
			rule: "an aborted step is lost",
			rows: [v1Reply("a", 1, aborted), step("1", { type: "step-start" })],
			outputs: [],
			lost: true,
		},
		{ rule: "a negative count is unknown", rows: [v1Reply("a", 1, { tokens: tokens(-3) })], outputs: [0], lost: true },
		{ rule: "a message in both tables is one", rows: [v1Reply("a", 1), V2, v2Row("evt_a", "s", 1)], outputs: [1] },
	])("$rule", async ({ rows, outputs, lost = false }) => {
		const history = await scan([writeDatabase(V1, session("session", "s"), ...rows)]);
		expect(listRequests(history)).toEqual(outputs.map((output) => `m 60+40:${output}`));
		expect(isLowerBound(history)).toBe(lost);
	});

	test.each([
		{ providerID: "openai", modelID: "gpt-5.4", want: ["gpt-5.4", "standard", undefined] },
		{ providerID: "openai", modelID: "gpt-5.4-fast", want: ["gpt-5.4", "fast", undefined] },
		{ providerID: "anthropic", modelID: "claude-opus-4-6-fast", want: ["claude-opus-4-6", "fast", undefined] },
		{ providerID: "openai", modelID: "gpt-5.4-flex", want: ["gpt-5.4", "flex", undefined] },
		{ providerID: "xai", modelID: "grok-4-fast", want: ["grok-4-fast", "standard", undefined] },
		{ providerID: "opencode", modelID: "big-pickle", want: ["big-pickle", "standard", 0] },
		{ providerID: "openrouter", modelID: "kimi-k2:free", want: ["kimi-k2:free", "standard", 0] },
		{ providerID: "ollama", modelID: "deepseek-r1", want: ["deepseek-r1", "standard", 0] },
	])("the model, speed and cost of $modelID, whose stated cost is 0", async ({ want, ...origin }) => {
		const history = await scan([writeDatabase(V1, session("session", "s"), v1Reply("a", 1, { ...origin, cost: 0 }))]);
		expect(listRecords(history).map(({ model, speed, cost_usd }) => [model, speed, cost_usd])).toEqual([want]);
	});

	test("a session in the old files, in an export and in the database counts once", async () => {
		const info = { id: "ses_1", time: { created: 0 } };
		const folder = folderOf({
			"storage/session/app/ses_1.json": JSON.stringify(info),
			"storage/message/ses_1/a.json": JSON.stringify(reply(1, { id: "a" })),
			"export.json": JSON.stringify({ info, messages: [{ info: reply(3, { id: "c" }), parts: [] }] }),
			"session-ses_2.json": `Exporting session: ses_2\n${JSON.stringify({
				info: { directory: "/app", id: "ses_2" },
				messages: [{ info: reply(4, { id: "d" }) }],
			})}`,
			"storage/session_diff/ses_1.json": "[1]",
			"project/app/storage/session/info/ses_1.json": JSON.stringify(info),
			"project/app/storage/session/message/ses_1/b.json": JSON.stringify({
				id: "b",
				role: "assistant",
				metadata: { time: { created: 2 }, assistant: { modelID: "m", tokens: tokens(2) } },
			}),
		});
		const path = writeDatabase(V1, session("session", "ses_1"), insert("message", "a", "ses_1", 1, reply(1)));
		const history = await scan([path, folder, join(folder, "export.json")]);
		expect(listRequests(history).sort()).toEqual(["m 60+40:1", "m 60+40:2", "m 60+40:3", "m 60+40:4"]);
		expect(history.warnings).toEqual([]);
	});
});

describe("OpenCode 2", () => {
	test("a moved session counts once, with what it did since, and its fork with only its own", async () => {
		const path = writeDatabase(
			...[V1, session("session", "s"), v1Reply("a", 1)],
			...[V2, session("session_v2", "s"), v2Row("a", "s", 1), v2Row("b", "s", 2)],
			v2Row("c", "s", 3, { type: "compaction", model: undefined }),
			...[session("session_v2", "fork", { created: 5 }), v2Row("copy", "fork", 2), v2Row("d", "fork", 6)],
		);
		expect(listRequests(await scan([path]))).toEqual([1, 2, 3, 6].map((output) => `m 60+40:${output}`));
	});

	test("a subagent is tied to its call, wherever the parts lie", async () => {
		const tool = (name, input, metadata) => ({
			type: "tool",
			id: `call_of_the_${name}`,
			name,
			state: { status: "completed", input, metadata, content: [{ type: "text", text: name }] },
		});
		const spawning = tool("subagent", { agent: "explore", prompt: "Look" }, { sessionID: "k", status: "running" });
		const path = writeDatabase(
			...[V2, session("session_v2", "s"), v2Row("a", "s", 1, { content: [spawning] })],
			...[session("session_v2", "k", { parent: "s" }), v2Row("b", "k", 2)],
			insert("session_part", "b", "k", 0, tool("read", { path: "a.ts" })),
		);
		const history = await readRuns([path]);
		const child = { agent_type: "explore", background: true, spawn: { request_id: "a" }, calls: [{ paths: ["a.ts"] }] };
		expect(history.ledger.flatMap(({ agents }) => agents)).toMatchObject([{ id: "main" }, child]);
		expect(listEvents(history, "tool.finished").map(({ output }) => output)).toEqual(["subagent", "read"]);
	});
});

test.each([
	{ rule: "a total that holds reasoning apart", total: 180, want: [100, 40, 1] },
	{ rule: "a total that has reasoning in the output", total: 170, want: [100, 30, null] },
	{ rule: "a new release with no total", version: "1.19.5", want: [100, 40, 1] },
	{ rule: "a build from a branch", version: "0.0.0-dev-1", want: [100, 40, 1] },
	{ rule: "an old release", version: "1.0.200", want: [100, 30, null] },
	{ rule: "an old release and Google", version: "1.0.200", provider: "google-vertex", want: [100, 40, 1] },
	{ rule: "a release that has the cache in the input", version: "1.0.7", want: [60, 30, null] },
	{ rule: "the same and Anthropic", version: "0.15.0", provider: "anthropic", want: [100, 30, null] },
])("input, output and stated cost for $rule", ({ total, version = null, provider = "openai", want }) => {
	const bill = { cost: 1, tokens: { total, input: 100, output: 30, reasoning: 10, cache: { read: 40 } } };
	const { usage, cost } = readBill(bill, { version, provider });
	expect([usage.input_tokens, usage.output_tokens, cost]).toEqual(want);
});

test.each([
	{ rule: "what OpenCode 2's totals hold beyond its messages counts", replies: 3, output: 9, want: [2, 3, 4] },
	{ rule: "also in a fork whose totals leave out its copies", replies: 1.5, output: 7, fork: true, want: [3, 4] },
	{ rule: "and in one whose totals hold them", replies: 3, output: 9, fork: true, want: [3, 4] },
	{ rule: "totals that hold less add nothing", replies: 1, output: 3, want: [2, 3] },
])("$rule", async ({ replies, output, fork, want }) => {
	const totals = { input: 60 * replies, output, reasoning: 0, cache: { read: 40 * replies, write: 0 } };
	const messages = [2, 3].map((at) => ({ id: `m${at}`, type: "assistant", time: { created: at }, tokens: tokens(at) }));
	const info = { id: "ses_a", time: { created: fork ? 3 : 0 }, tokens: totals };
	const history = await scan([folderOf({ "ses_a.json": JSON.stringify({ info, messages }) })]);
	expect(listRecords(history).map(({ usage }) => usage.output_tokens)).toEqual(want);
});

describe("a database that is read in parts", () => {
	const TIMED = `${V1} alter table message add time_updated;`;
	const message = (id, owner, created) => insert("message", id, owner, created, reply(created), created);
	const call = (status) => ({ type: "tool", tool: "read", callID: "c", state: { status, output: "é\n" } });
	const rows = [
		...[session("session", "s"), session("session", "child", { parent: "s" }), session("session", "t")],
		...[message("a", "s", 1), message("b", "s", 2), message("c", "child", 3), message("d", "t", 4)],
		insert("part", "p", "b", "s", call("running")),
		"update session set title = 'A private title' where id = 't';",
	];

	async function rescan(sql) {
		const [path, folder] = [writeDatabase(TIMED, ...rows), folderOf()];
		const linked = [];
		const summarise = (ledger) => linked.push(ledger[0].id) && ledger;
		await scan([path], { index: { folder, key: "test" }, summarise });
		new Database(path).exec(sql);
		linked.length = 0;
		const { ledger } = await scan([path], { index: { folder, key: "test" }, summarise });
		expect(ledger).toEqual((await scan([path])).ledger);
		return { linked: [...new Set(linked)], ledger, folder };
	}

	test.each([
		{ change: "a new message", sql: message("e", "t", 5), want: ["t"] },
		{ change: "a subagent's new message", sql: message("e", "child", 5), want: ["s"] },
		{
			change: "an old message's counts",
			sql: `update message set data = ${quote(reply(9))}, time_updated = 9 where id = 'a'`,
			want: ["s"],
		},
		{ change: "a call's result", sql: `update part set data = ${quote(call("completed"))}`, want: ["s"] },
		{ change: "a title", sql: "update session set title = 'New' where id = 't'", want: ["t"] },
	])("reads again only the session with $change", async ({ sql, want }) => {
		expect((await rescan(sql)).linked).toEqual(want);
	});

	test("measures a result as its text", async () => {
		const { ledger } = await rescan(`update part set data = ${quote(call("completed"))}`);
		expect(ledger[0].agents[0].calls).toMatchObject([{ result_bytes: 3 }]);
	});

	test("leaves nothing of a deleted session in the index", async () => {
		const holdsTitle = ({ folder }) =>
			readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes("A private title"));
		expect(holdsTitle(await rescan("select 1"))).toBe(true);
		expect(holdsTitle(await rescan("delete from session where id = 't'"))).toBe(false);
	});
});
