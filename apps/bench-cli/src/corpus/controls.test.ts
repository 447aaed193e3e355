import { expect, test } from "vitest";
import { corpusOf, published, read, spawn, subagentRead } from "../../test/report/corpora.js";
import { runFailures, summariseCalls } from "./controls.js";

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
	{ behaviour: "serial", calls: [read("a"), read("b")], want: "2 units in one turn" },
	{ behaviour: "serial", calls: [read("a", { turn: undefined }), read("b")], want: "no turn" },
	{ behaviour: "packed", calls: [spawn(), spawn(), ...delegated], want: "spawns were 2, where 1" },
	{ behaviour: "packed", calls: [spawn(), subagentRead("a")], want: "the subagents touched 1 of 2" },
])("$behaviour fails whatever its own flag says: $want", ({ behaviour, calls, want }) => {
	expect(failures(behaviour, { tool_calls: calls, delegation_ok: true })).toEqual([expect.stringContaining(want)]);
});

test.each([
	{ changes: { delegation_ok: false }, want: "delegation: it is recorded" },
	{ changes: { tool_calls: undefined, delegation_ok: true, parent_fixture_touches: 1 }, want: "touched 1 of 2" },
	{ changes: { markers_found: 1 }, want: "arrival: the reply held 1 of 2" },
	{ changes: { markers: ["M-1", "M-2"], reply: "M-1 m-2" }, want: "arrival: the reply held 1 of 2" },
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
