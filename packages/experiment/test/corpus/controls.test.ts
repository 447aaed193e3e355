import { expect, test } from "vitest";
import { runFailures, summariseCalls } from "../../src/corpus/controls.js";
import { corpusOf, published, read, spawn, subagentRead } from "../report/corpora.js";

const [base] = corpusOf().runs;
const delegated = [subagentRead("a"), subagentRead("b")];
const failures = (behaviour, changes) =>
	runFailures({ ...base, ...changes }, { name: "arm", behaviour }).map(
		({ control, detail }) => `${control}: ${detail}`,
	);

test.each([
	{ behaviour: "fanout", calls: [spawn(), spawn(), ...delegated] },
	{ behaviour: "fanout", calls: [spawn({ tool: "delegate_task", spawns: 2 }), ...delegated] },
	{ behaviour: "inline", calls: [read("a"), read("b"), read("b")] },
	{ behaviour: "serial", calls: [read("a"), read("b", { turn: 1 })] },
	{ behaviour: "packed", calls: [spawn(), ...delegated] },
	{ behaviour: null, calls: [spawn(), read("a")] },
])("a well-behaved $behaviour run passes", ({ behaviour, calls }) => {
	expect(failures(behaviour, { tool_calls: calls })).toEqual([]);
});

test.each([
	{ behaviour: "fanout", calls: [spawn(), spawn(), read("a")], want: "the parent touched 1 of 2 units" },
	{ behaviour: "fanout", calls: [spawn(), spawn(), { ...subagentRead("a"), by: "parent" }], want: "touched 1 of 2" },
	{ behaviour: "fanout", calls: [spawn(), ...delegated], want: "spawns were 1, where 2" },
	{ behaviour: "inline", calls: [read("a"), read("a")], want: "the parent touched 1 of 2 units" },
	{ behaviour: "inline", calls: [read("a"), read("b"), spawn()], want: "spawns were 1, where 0" },
	{ behaviour: "inline", calls: [read("a"), { ...subagentRead("b"), by: "parent" }], want: "subagents made 1" },
	{ behaviour: "serial", calls: [read("a"), read("b")], want: "2 units in one turn" },
	{ behaviour: "serial", calls: [read("a", { turn: undefined }), read("b")], want: "no turn" },
	{ behaviour: "packed", calls: [spawn(), spawn(), ...delegated], want: "spawns were 2, where 1" },
	{ behaviour: "packed", calls: [spawn(), subagentRead("a")], want: "the subagents touched 1 of 2" },
])("$behaviour fails whatever its own flag says: $want", ({ behaviour, calls, want }) => {
	expect(failures(behaviour, { tool_calls: calls, delegation_ok: true })).toEqual([expect.stringContaining(want)]);
});

test.each([
	{ form: "preloaded", preloads: [true, true], want: [] },
	{ form: "preloaded", preloads: [true, false], want: ["the parent preloaded 1 of 2 units"] },
	{ form: "direct", preloads: [true, true], direct: true, want: [] },
	{ form: "direct", preloads: [true, true], want: [expect.stringContaining("wrote the answer itself")] },
])("the form $form must have been used: $want", ({ form, preloads, direct, want }) => {
	const reads = delegated.map((call, index) => ({ ...call, preloaded: preloads[index] }));
	const run = { ...base, tool_calls: [spawn({ spawns: 2, direct }), ...reads] };
	expect(runFailures(run, { behaviour: "fanout", spawn_form: form }).map(({ detail }) => detail)).toEqual(want);
});

test.each([
	{ changes: { delegation_ok: false }, want: "delegation: it is recorded" },
	{ changes: { tool_calls: undefined, delegation_ok: true, parent_fixture_touches: 1 }, want: "touched 1 of 2" },
	{ changes: { markers_found: 1 }, want: "arrival: the reply held 1 of 2" },
	{ changes: { markers: ["M-1", "M-2"], reply: "M-1 m-2" }, want: "arrival: the reply held 1 of 2" },
	{ changes: { markers: ["M-1", "M-2"], reply: "" }, want: "arrival: the reply held 0 of 2" },
	{ changes: { markers_expected: 1, markers_found: 1 }, want: "arrival: only 1 of its 2 units" },
	{ changes: { check_ok: false }, want: "arrival: its check command failed" },
	{ changes: { fixture_files: 1 }, want: "fixture: 1 files" },
	{ changes: { isolation_ok: false }, want: "isolation:" },
	{ changes: { status: "hung", markers_found: 0 }, want: 'completion: it ended as "hung"' },
])("$want", ({ changes, want }) => {
	expect(failures("fanout", changes)).toEqual([expect.stringContaining(want)]);
});

test("an interrupted run breaks no control", () => {
	expect(failures("fanout", { status: "interrupted", markers_found: 0, tool_calls: [] })).toEqual([]);
});

test("the published runs' own counts follow from their calls", () => {
	for (const run of published().runs) {
		// The example leaves out the text of each command, which is what tells a search.
		const { grep_or_search, ...counts } = summariseCalls(run.tool_calls, run.n, { name: run.arm, behaviour: run.arm });
		expect(run).toMatchObject(counts);
	}
});

test.each([
	{ tool: "Read", arg: "/x/report-1.txt", basename: "", touched: 1 },
	{ tool: "Bash", arg: "cat *", basename: "*", touched: 4 },
	{ tool: "Bash", arg: 'grep -n X "/cut', basename: 'report-*.txt"', touched: 4 },
	{ tool: "Bash", arg: "grep -rn X .", basename: ".", touched: 4 },
	{ tool: "Glob", arg: "**/*.txt", basename: "*.txt", touched: 4 },
	{ tool: "Grep", arg: "AUDIT MARKER", basename: "", touched: 4 },
	{ tool: "Grep", arg: "scratch", basename: "notes.md", touched: 0 },
	{ tool: "Glob", arg: "*.md", basename: "*.md", touched: 0 },
	{ tool: "Bash", arg: "ls", basename: "ls", touched: 0 },
	{ tool: "Agent", arg: "Read report-1.txt", basename: "*", touched: 0 },
])("in the published format, $tool $arg touches $touched of 4 units", ({ touched, ...call }) => {
	const counts = summariseCalls([{ ...call, parent_tool_use_id: null }], 4, { name: "fanout", behaviour: "fanout" });
	expect(counts.parent_fixture_touches).toBe(touched);
});
