import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Metrics } from "../../src/observe/metrics.js";
import { FencedError, Journal } from "../../src/runs/journal.js";

const text = (seq) => ({ type: "text.delta", seq, request_id: "r", text: "a" });
const spawned = (seq) => ({ type: "agent.spawned", seq });
const seqs = (events) => events.map(({ seq }) => seq);

/** A journal whose commits begin and end when the test says. */
function open() {
	const [asked, shown] = [[], []];
	const commits = { store: (take) => new Promise((end) => asked.push({ take, end })) };
	const feed = { publish: (_run, events) => shown.push(...seqs(events)) };
	const metrics = new Metrics({ simulated: true });
	return { asked, shown, journal: new Journal({ id: "run", agents: 0 }, [], { commits, feed, metrics }) };
}

test("text that comes while a commit gathers joins it, and is shown only once stored", async () => {
	const { journal, asked, shown } = open();
	await journal.append([text(1)]);
	await journal.append([text(2)]);
	const append = asked[0].take();
	expect([asked.length, seqs(append.events), shown]).toEqual([1, [1, 2], []]);
	asked[0].end(append);
	await nextTurn();
	expect(shown).toEqual([1, 2]);
});

test("any other event waits for its commit, which follows the one under way and leaves its summary alone", async () => {
	const { journal, asked, shown } = open();
	await journal.append([text(1)]);
	const first = asked[0].take();
	const appended = journal.append([spawned(2)]).then(() => [...shown]);
	await nextTurn();
	expect([asked.length, first.summary.agents]).toEqual([1, 0]);
	asked[0].end(first);
	await nextTurn();
	const second = asked[1].take();
	asked[1].end(second);
	expect([await appended, second.summary.agents]).toEqual([[1, 2], 1]);
});

test.each([
	{ later: "another event", events: [spawned(2)] },
	{ later: "a great deal of text", events: Array.from({ length: 300 }, (_, index) => text(index + 2)) },
])("after text was refused, $later is refused too, so the journal has no gap", async ({ events }) => {
	const { journal, asked, shown } = open();
	await journal.append([text(1)]);
	asked[0].take();
	asked[0].end(undefined);
	await expect(journal.append(events)).rejects.toThrow(FencedError);
	expect([asked.length, shown]).toEqual([1, []]);
});
