import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { at, folderOf } from "@fanmeter/samples/transcripts";
import { describe, expect, test } from "vitest";
import { readRuns } from "../../src/node.js";
import { MIN_CHECKPOINT_BYTES } from "../../src/scan/checkpoint.js";
import { unwrapResult } from "../../src/sources/codex/results.js";
import { describeCall } from "../../src/sources/codex/tools.js";
import { scan } from "../scan.js";
import { capture, isLowerBound, listEvents, listRecords, listRequests, sumBilled, sumRecords } from "./captures.js";

/** A UUID of version 7 that was made at that second. */
const idAt = (second) =>
	`${Date.parse(at(second)).toString(16).padStart(12, "0").replace(/.{8}/, "$&-")}-7000-8000-000000000000`;

const row = (second, type, payload) => ({ timestamp: at(second), type, payload });
const event = (second, type, more = {}) => row(second, "event_msg", { type, ...more });
const meta = (second, more = {}) => row(second, "session_meta", { id: idAt(second), cli_version: "0.130.0", ...more });
const turn = (second, more = {}) => row(second, "turn_context", { model: "gpt-5.4", ...more });
const said = (second) =>
	row(second, "response_item", { type: "message", role: "assistant", content: [{ text: "Hi" }] });
const counts = (output) => ({ input_tokens: output * 10, cached_input_tokens: output * 4, output_tokens: output });
const count = (second, last, total) =>
	event(second, "token_count", { info: { last_token_usage: counts(last), total_token_usage: counts(total) } });
const under = (second) => ({ source: { subagent: { thread_spawn: { parent_thread_id: idAt(second) } } } });

const scanRollouts = (...files) => scan([folderOf(Object.fromEntries(files.map((rows, n) => [`${n}.jsonl`, rows])))]);
const listOutputs = (history) => listRecords(history).map(({ usage }) => usage.output_tokens);
const listRollouts = (data) =>
	readdirSync(data, { recursive: true })
		.filter((name) => name.endsWith(".jsonl"))
		.sort()
		.map((name) => join(data, name));

describe("requests", () => {
	test.each([
		{
			rule: "a null count and a repeated one are no request",
			rows: [event(1, "token_count", { info: null }), said(2), count(2, 5, 5), count(3, 5, 5), count(4, 0, 5)],
			outputs: [5],
		},
		{ rule: "two requests of one size are two", rows: [count(1, 5, 5), count(2, 5, 10)], outputs: [5, 5] },
		{ rule: "a total that starts again loses nothing", rows: [count(1, 9, 9), count(2, 4, 4)], outputs: [9, 4] },
		{ rule: "nor if it meets an old one", rows: [count(1, 5, 5), count(2, 4, 9), count(3, 5, 5)], outputs: [5, 4, 5] },
		...["total_token_usage", "last_token_usage"].map((key) => ({
			rule: `${key} is enough alone`,
			rows: [5, 9].map((output) => event(output, "token_count", { info: { [key]: counts(output) } })),
			outputs: key === "total_token_usage" ? [5, 4] : [5, 9],
		})),
		{
			rule: "turns that were imported from another client are no lost usage",
			rows: [
				...["external-import-turn-1", "rollout-9"].flatMap((turn_id) => [
					event(1, "task_started", { turn_id }),
					said(1),
				]),
				event(1, "token_count", {
					info: { total_token_usage: { total_tokens: 7 }, last_token_usage: { total_tokens: 7 } },
				}),
				...[event(1, "task_complete"), event(2, "task_started", { turn_id: idAt(2) }), said(3), count(3, 4, 4)],
			],
			outputs: [4],
		},
		{ rule: "usage may come before its reply", rows: [count(1, 5, 5), said(1), turn(2)], outputs: [5] },
		{ rule: "a jump in the total is lost usage", rows: [count(1, 5, 5), count(2, 4, 20)], outputs: [5, 4], lost: true },
		{ rule: "a reply with no usage is lost usage", rows: [said(1), turn(2), count(3, 4, 4)], outputs: [4], lost: true },
		{
			rule: "an aborted turn is lost usage",
			rows: [count(1, 5, 5), event(2, "turn_aborted")],
			outputs: [5],
			lost: true,
		},
		{
			rule: "a compaction on the server, in an old release, is lost usage",
			rows: [said(1), count(1, 5, 5), row(2, "compacted", { message: "" })],
			outputs: [5],
			lost: true,
		},
		{
			rule: "a rewind takes nothing back",
			rows: [count(1, 5, 5), event(2, "thread_rolled_back", { num_turns: 1 }), count(3, 4, 9)],
			outputs: [5, 4],
		},
	])("$rule", async ({ rows, outputs, lost = false }) => {
		const history = await scanRollouts([meta(0), turn(0), ...rows]);
		expect({ outputs: listOutputs(history), lost: isLowerBound(history) }).toEqual({ outputs, lost });
	});

	test("with no model named, it is unknown and not guessed", async () => {
		expect(listRequests(await scanRollouts([meta(0), count(1, 5, 5)]))).toEqual(["unknown 30+20:5"]);
	});

	test("counts that cannot be are reported, and the rest is read", async () => {
		const bad = event(1, "token_count", { info: { total_token_usage: { input_tokens: 1, cached_input_tokens: 2 } } });
		const history = await scanRollouts([meta(0), bad, count(2, 5, 5)]);
		expect(listOutputs(history)).toEqual([5]);
		expect(history.warnings).toMatchObject([{ code: "bad-line" }]);
	});

	test("the first releases stored no usage, which makes a lower bound", async () => {
		const history = await scanRollouts([{ id: "old", timestamp: at(0), instructions: null }, said(1).payload]);
		expect({ warnings: history.warnings, lost: isLowerBound(history) }).toEqual({ warnings: [], lost: true });
	});

	test("the priority tier is fast while it is chosen, and a compaction marks the next request", async () => {
		const records = listRecords(await scan([capture("codex/0.169.0/interactive").data]));
		const marked = records.filter(({ model }) => model === "gpt-5.5");
		expect(marked).toMatchObject([{ speed: "fast", after_compaction: true }]);
		expect(records.findLast(({ model }) => model === "gpt-6-sol").speed).toBe("standard");
	});

	test.each([
		{ asked: "priority", stated: undefined, want: "fast" },
		{ asked: "flex", stated: undefined, want: "flex" },
		{ asked: "priority", stated: "default", want: "standard" },
		{ asked: undefined, stated: "ultrafast", want: "ultrafast" },
	])("a child that was asked for $asked and states $stated is $want", async ({ asked, stated, want }) => {
		const item = (more) => row(1, "response_item", { call_id: "c", ...more });
		const call = item({
			type: "function_call",
			name: "spawn_agent",
			arguments: JSON.stringify({ service_tier: asked }),
		});
		const output = item({ type: "function_call_output", output: JSON.stringify({ agent_id: idAt(2) }) });
		const history = await scanRollouts(
			[meta(0), turn(0), call, count(1, 5, 5), output],
			[meta(2, under(0)), turn(2, { service_tier: stated }), count(3, 7, 7)],
		);
		expect(listRecords(history).map(({ speed }) => speed)).toEqual(["standard", want]);
	});

	test("a review that its thread repeats counts once, and loses nothing", async () => {
		const reviewed = [event(2, "entered_review_mode"), count(3, 7, 7), event(4, "exited_review_mode"), said(4)];
		const history = await scanRollouts(
			[meta(0, { cli_version: "0.63.0" }), turn(0), said(1), count(1, 5, 5), ...reviewed, turn(5), count(6, 4, 9)],
			[meta(2, { source: { subagent: "review" } }), turn(2), count(3, 7, 7)],
		);
		expect(listOutputs(history).sort()).toEqual([4, 5, 7]);
		expect(isLowerBound(history)).toBe(false);
	});
});

describe("inherited history counts once", () => {
	const parent = [meta(0), turn(1, { turn_id: idAt(1) }), count(2, 5, 5), count(9, 6, 11)];
	const restamp = (rows, second) => rows.map((old) => ({ ...old, timestamp: at(second) }));
	const own = [turn(20, { turn_id: idAt(20) }), count(20, 7, 18)];
	const fork = meta(20, { forked_from_id: idAt(0) });

	test.each([
		{ rule: "under new times", rows: [fork, ...restamp(parent, 20), ...own] },
		{ rule: "under its old times", rows: [fork, ...parent, ...own] },
		{ rule: "with no second header", rows: [fork, ...restamp(parent.slice(1), 20), ...own] },
		{ rule: "with only a second header", rows: [meta(20), ...restamp(parent, 20), ...own] },
		{
			rule: "when the copy takes seconds",
			rows: [fork, ...restamp(parent.slice(0, 3), 20), ...restamp(parent.slice(3), 25), ...restamp(own, 25)],
		},
		{ rule: "when turns have no ids", rows: [fork, count(20, 5, 5), count(20, 6, 11), turn(30), count(30, 7, 18)] },
		{ rule: "when only the total is passed on", rows: [fork, count(20, 0, 11), ...own] },
		...[own, [turn(30), count(30, 7, 18)]].map((rows) => ({
			rule: `in a migrated file, whose border is its end, ${rows === own ? "with" : "without"} turn ids`,
			rows: [meta(20, { ...fork.payload, subagent_history_start_ordinal: 4 }), count(20, 6, 11), ...rows].map(
				(one, ordinal) => ({ ...one, ordinal }),
			),
		})),
		{ rule: "when no count is passed on", rows: [fork, { ...meta(0), timestamp: at(20) }, count(30, 7, 7)] },
		{ rule: "in a fork of a fork", rows: [fork, meta(10), ...restamp(parent, 20), ...own] },
	])("$rule", async ({ rows }) => {
		const history = await scanRollouts(parent, rows);
		expect(listOutputs(history).sort()).toEqual([5, 6, 7]);
		expect(isLowerBound(history)).toBe(false);
	});
});

describe("threads", () => {
	test("a subagent whose parent's file is gone is still a subagent", async () => {
		const { ledger } = await scanRollouts([meta(5, under(0)), turn(5), count(6, 7, 7)]);
		expect(ledger.flatMap(({ agents }) => agents).filter(({ records }) => records.length > 0)).toMatchObject([
			{ thread: "subagent" },
		]);
	});

	test("the check of approvals is upkeep", async () => {
		const guardian = meta(5, { parent_thread_id: idAt(0), source: { subagent: { other: "guardian" } } });
		const { ledger } = await scanRollouts([meta(0), count(1, 5, 5)], [guardian, count(6, 7, 7)]);
		expect(ledger.flatMap(({ agents }) => agents)).toMatchObject([
			{ thread: "main" },
			{ thread: "upkeep", agent_type: "guardian" },
		]);
	});

	test("a root's file alone brings its subagents, at any depth, and no other session", async () => {
		const day = (date, name) => `sessions/2026/09/${date}/rollout-2026-09-${date}T12-${name}.jsonl`;
		const folder = folderOf({
			[day("01", "root")]: [meta(0), count(1, 1, 1)],
			[day("02", "child")]: [meta(5, under(0)), count(6, 2, 2)],
			[day("02", "other")]: [meta(7), count(8, 9, 9)],
			"archived_sessions/rollout-2026-09-03T12-grandchild.jsonl": [meta(10, under(5)), count(11, 3, 3)],
		});
		expect(listOutputs(await scan([join(folder, day("01", "root"))]))).toEqual([1, 2, 3]);
	});

	test("the list of typed prompts beside the sessions is no warning", async () => {
		const folder = folderOf({
			"sessions/a.jsonl": [meta(0), count(1, 1, 1)],
			"history.jsonl": [{ ts: 1, text: "Hi" }],
		});
		expect((await scan([folder])).warnings).toEqual([]);
	});
});

describe("files", () => {
	const { data, ledger } = capture("codex/0.169.0/inline");
	const compressed = readFileSync(join(DATA, "codex-inline.jsonl.zst"));

	test("a compressed rollout is read, and counts once beside its plain twin", async () => {
		const folder = folderOf({ "rollout.jsonl.zst": compressed });
		expect(sumRecords(await scan([folder]))).toEqual(sumBilled(ledger));
		expect(sumRecords(await scan([folder, data]))).toEqual(sumBilled(ledger));
		expect(listEvents(await readRuns([folder]), "tool.called")).toEqual(
			listEvents(await readRuns([data]), "tool.called"),
		);
	});

	test("a compressed rollout that is cut off is named, and the rest counts", async () => {
		const history = await scan([
			folderOf({ "cut.jsonl.zst": compressed.subarray(0, 1000), "whole.jsonl.zst": compressed }),
		]);
		expect(history.warnings).toMatchObject([
			{ code: "unreadable", message: expect.stringMatching(/cut\.jsonl.*damaged/) },
		]);
		expect(sumRecords(history)).toEqual(sumBilled(ledger));
	});

	test("a rollout that is scanned as it grows gives what a fresh scan does", async () => {
		const [root] = listRollouts(capture("codex/0.169.0/compacted").data);
		const [folder, index] = [folderOf(), { folder: folderOf(), key: "test" }];
		const lines = readFileSync(root, "utf8").split(/(?<=\n)/);
		// A small file is read again whole.
		const padding = JSON.stringify(event(0, "warning", { message: "x".repeat(MIN_CHECKPOINT_BYTES) }));
		appendFileSync(join(folder, "rollout.jsonl"), `${lines.splice(0, 12).join("")}${padding}\n`);
		while (lines.length > 0) {
			appendFileSync(join(folder, "rollout.jsonl"), lines.splice(0, 4).join(""));
			expect((await scan([folder], { index })).ledger).toEqual((await scan([folder])).ledger);
		}
	});
});

test.each([
	{ name: "exec_command", input: { cmd: "cat a" }, meaning: { kind: "shell", command: "cat a" } },
	{ name: "shell", input: { command: ["bash", "-lc", "cat a"] }, meaning: { kind: "shell", command: "cat a" } },
	{
		name: "exec",
		input: 'await tools.exec_command({cmd: "rg \\"a\\""})',
		meaning: { kind: "shell", command: 'rg "a"' },
	},
	{
		name: "apply_patch",
		input: "*** Begin Patch\n*** Update File: a.ts\n",
		meaning: { kind: "edit", paths: ["a.ts"] },
	},
	{ name: "exec", input: 'tools.apply_patch("*** Add File: b.ts\\n+b")', meaning: { kind: "edit", paths: ["b.ts"] } },
	{ name: "grep_files", input: { path: "src", include: "*.ts" }, meaning: { kind: "search", paths: ["src/**/*.ts"] } },
	{ name: "view_image", input: { path: "a.png" }, meaning: { kind: "read", paths: ["a.png"] } },
	{ name: "wait_agent", input: {}, meaning: { kind: "wait" } },
])("$name is of kind $meaning.kind", ({ name, input, meaning }) => {
	expect(describeCall(name, input)).toEqual(meaning);
});

test.each([
	{
		text: "Chunk ID: 1\nWall time: 0 seconds\nProcess exited with code 0\nOutput:\nExit code: 1",
		output: "Exit code: 1",
	},
	{ text: "Exit code: 2\nWall time: 0 seconds\nOutput:\nNo", output: "No", isError: true },
	{ text: "Script completed\nWall time 0.3 seconds\nOutput:\nYes", output: "Yes" },
	{ text: '{"output":"No","metadata":{"exit_code":1}}', output: "No", isError: true },
	{ text: "Some\nOutput:\nof its own", output: "Some\nOutput:\nof its own" },
])("a result is the tool's own text: $output", ({ text, output, isError = false }) => {
	expect(unwrapResult(text)).toEqual({ output, isError });
});
