import { join } from "node:path";
import { at, folderOf } from "@fanmeter/samples/transcripts";
import { expect, test } from "vitest";
import { readRuns } from "../../src/node.js";
import { describeCall, unwrapOutput } from "../../src/sources/gemini/tools.js";
import { scan } from "../scan.js";
import { isLowerBound, listEvents, listRequests } from "./captures.js";

const header = (more = {}) => ({ sessionId: "s", projectHash: "h", startTime: at(0), ...more });
const reply = (id, output, more = {}) => ({
	id,
	timestamp: at(output),
	type: "gemini",
	content: "Hi",
	model: "pro",
	tokens: { input: 100, cached: 40, output, thoughts: 10, tool: 0 },
	...more,
});
const CHAT = "app/chats/session-1.jsonl";

test.each([
	{ rule: "a rewind takes nothing back", rows: [reply("a", 1), { $rewindTo: "a" }, reply("b", 2)], outputs: [11, 12] },
	{ rule: "a message of any type is billed", rows: [reply("a", 1, { type: "model" })], outputs: [11] },
	{ rule: "usage may come late", rows: [reply("a", 1, { tokens: null }), reply("a", 1)], outputs: [11] },
	{ rule: "a cancelled reply has none", rows: [reply("a", 1, { tokens: null }), reply("b", 2)], outputs: [12] },
	{
		rule: "a list of all messages repeats them",
		rows: [reply("a", 1), { $set: { messages: [reply("a", 1), reply("b", 2)] } }, { $patch: { removeIds: ["a"] } }],
		outputs: [11, 12],
	},
])("$rule", async ({ rows, outputs }) => {
	const history = await scan([folderOf({ [CHAT]: [header(), ...rows] })]);
	expect(listRequests(history)).toEqual(outputs.map((output) => `pro 60+40:${output}`));
	expect(history.warnings).toEqual([]);
});

test("a document that was resumed as a log counts once, each request with its own model", async () => {
	const folder = folderOf({
		"app/.project_root": "/demo/app\n",
		"app/chats/session-1.json": JSON.stringify({ ...header(), messages: [reply("a", 1)] }, null, 2),
		[CHAT]: [header(), reply("a", 1), reply("b", 2, { model: "flash" })],
	});
	const history = await scan([folder]);
	expect(listRequests(history)).toEqual(["pro 60+40:11", "flash 60+40:12"]);
	expect(history.ledger[0].project).toBe("/demo/app");
});

test("a document whose keys were sorted is read", async () => {
	const document = { lastUpdated: at(1), messages: [reply("a", 1)], projectHash: "h", sessionId: "s" };
	const folder = folderOf({ "app/chats/session-1.json": JSON.stringify(document, null, 2) });
	expect(listRequests(await scan([folder]))).toEqual(["pro 60+40:11"]);
});

test("a document that is cut off is named", async () => {
	const text = JSON.stringify({ ...header(), messages: [reply("a", 1)] }, null, 2);
	const folder = folderOf({ "app/chats/session-0.json": text.slice(0, -20), [CHAT]: [header(), reply("b", 2)] });
	expect((await scan([folder])).warnings).toMatchObject([
		{ message: expect.stringMatching(/session-0.*not whole JSON/) },
	]);
});

test("a user's own agent is a spawn, and its chat comes with its parent's", async () => {
	const call = { id: "c", name: "auditor", args: { query: "Audit" }, status: "scheduled" };
	const done = { ...call, status: "success", agentId: "k", resultDisplay: { terminateReason: "MAX_TURNS" } };
	const folder = folderOf({
		[CHAT]: [header(), reply("a", 1, { toolCalls: [call] }), reply("a", 1, { toolCalls: [done] })],
		"app/chats/s/k.jsonl": [header({ sessionId: "k", kind: "subagent" }), reply("b", 2)],
	});
	const history = await readRuns([join(folder, CHAT)]);
	const child = { agent_type: "auditor", status: "limit", spawn: { tool_call_id: "c" } };
	expect(history.ledger.flatMap(({ agents }) => agents).filter(({ thread }) => thread === "subagent")).toMatchObject([
		child,
	]);
	expect(listEvents(history, "tool.called")).toMatchObject([{ kind: "spawn" }]);
});

test.each([
	{ layout: "0.29", file: "session-2-s.json", more: {} },
	{ layout: "0.36", file: "session-2-s.json", more: { kind: "subagent" } },
	{ layout: "0.38", file: "s/k.json", more: { kind: "subagent", sessionId: "k" } },
])("a subagent's document of $layout is tied to its call by the goal", async ({ file, more }) => {
	const write = (fields, ...messages) => JSON.stringify({ ...header(fields), messages }, null, 2);
	const call = { id: "c", name: "codebase_investigator", args: { objective: "Find\nit" }, status: "success" };
	const content = "Your task is to do a deep investigation for this objective:\n<objective>\nFind\nit\n</objective>";
	const folder = folderOf({
		"app/chats/session-1-s.json": write({}, reply("a", 1, { toolCalls: [call] })),
		[`app/chats/${file}`]: write({ ...more, startTime: at(1) }, { id: "u", type: "user", content }, reply("b", 2)),
	});
	const child = { agent_type: "codebase_investigator", spawn: { tool_call_id: "c" }, records: [{ request_id: "b" }] };
	for (const path of [folder, join(folder, "app/chats/session-1-s.json")]) {
		const { ledger } = await scan([path]);
		expect(ledger.flatMap(({ agents }) => agents).filter(({ thread }) => thread === "subagent")).toMatchObject([child]);
	}
});

test("a stream that ends before its sums is a lower bound", async () => {
	const rows = [
		{ type: "init", timestamp: at(0), session_id: "s", model: "auto" },
		{ type: "message", timestamp: at(1), role: "assistant", content: "Hi" },
	];
	expect(isLowerBound(await scan([folderOf({ "stream.jsonl": rows })]))).toBe(true);
});

test.each([
	{ name: "read_file", input: { absolute_path: "/a" }, meaning: { kind: "read", paths: ["/a"] } },
	{ name: "replace", input: { file_path: "a" }, meaning: { kind: "edit", paths: ["a"] } },
	{ name: "glob", input: { dir_path: "src/", pattern: "a/*" }, meaning: { kind: "search", paths: ["src/a/*"] } },
	{ name: "grep_search", input: { pattern: "x" }, meaning: { kind: "search", paths: [] } },
	{ name: "run_shell_command", input: { command: "ls" }, meaning: { kind: "shell", command: "ls" } },
])("$name is of kind $meaning.kind", ({ name, input, meaning }) => {
	expect(describeCall(name, input)).toEqual(meaning);
});

test("a command's result is its own text", () => {
	expect(unwrapOutput("<untrusted_context>\nOutput: a\nb\nProcess Group PGID: 7\n</untrusted_context>")).toBe("a\nb");
});
