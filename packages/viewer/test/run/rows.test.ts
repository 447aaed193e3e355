import { expect, test } from "vitest";
import { firstLine } from "../../src/parts/text.js";
import { sortByAgent } from "../../src/run/activity.js";
import { actionFor, visibleRows } from "../../src/run/rows.js";
import { traceEvents } from "../runs.js";

// In the order of spawning, which is not the order of the rows.
const PARENTS = { root: null, apple: "root", berry: "root", seed: "apple", stalk: "apple" };
const events = [
	...Object.entries(PARENTS).map(([id, parent_id]) => ({ type: "agent.spawned", agent_id: id, parent_id, goal: id })),
	{ type: "agent.finished", agent_id: "stalk", status: "failed" },
];
const [{ agents }] = sortByAgent(traceEvents(...events));
const rowsOf = ({ collapsed = [], filter = "" }) => visibleRows(agents, { collapsed: new Set(collapsed), filter });

test.each([
	{ rule: "children follow their parent", want: "root 1/1, apple 1/2, seed 1/2, stalk 2/2, berry 2/2" },
	{ rule: "a collapsed agent hides its subtree", collapsed: ["apple"], want: "root 1/1, apple 1/2, berry 2/2" },
	{ rule: "a filter keeps a match's ancestors", filter: " SEED ", want: "root 1/1, apple 1/1, seed 1/1" },
	{ rule: "a filter finds a status", filter: "failed", want: "root 1/1, apple 1/1, stalk 1/1" },
	{ rule: "a filter may match nothing", filter: "pear", want: "" },
])("$rule", ({ want, ...view }) => {
	const rows = rowsOf(view).map(({ id, position, siblings }) => `${id} ${position}/${siblings}`);
	expect(rows.join(", ")).toBe(want);
});

test.each([
	{ key: "ArrowDown", from: "stalk", want: { select: "berry" } },
	{ key: "ArrowDown", from: "berry", want: { select: "berry" } },
	{ key: "ArrowUp", from: "root", want: { select: "root" } },
	{ key: "ArrowRight", from: "apple", want: { select: "seed" } },
	{ key: "ArrowRight", from: "apple", collapsed: ["apple"], want: { toggle: "apple" } },
	{ key: "ArrowRight", from: "seed", want: { select: "seed" } },
	{ key: "ArrowLeft", from: "apple", want: { toggle: "apple" } },
	{ key: "ArrowLeft", from: "stalk", want: { select: "apple" } },
	{ key: "End", from: "root", want: { select: "berry" } },
	{ key: "S", from: "stalk", want: { select: "seed" } },
	{ key: "Tab", from: "root", want: undefined },
])("$key on $from gives $want", ({ key, from, want, ...view }) => {
	const rows = rowsOf(view);
	const at = rows.findIndex(({ id }) => id === from);
	expect(actionFor(key, rows, at)).toEqual(want);
});

test("a title is the first line that has text", () => {
	expect(["\n\n  One\r\nTwo", "", "😀".repeat(400)].map(firstLine)).toEqual(["One", "", "😀".repeat(300)]);
});
