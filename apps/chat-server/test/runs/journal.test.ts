import { setImmediate as nextTurn } from "node:timers/promises";
import { createPricer } from "@fanmeter/metering";
import { expect, onTestFinished, test, vi } from "vitest";
import { Metrics } from "../../src/observe/metrics.js";
import { MOST_AHEAD } from "../../src/runs/feed.js";
import { FencedError, Journal } from "../../src/runs/journal.js";

const delta = (request_id, text) => ({ type: "text.delta", seq: 99, agent_id: "main", request_id, text });
const spawned = { type: "agent.spawned", seq: 99, agent_id: "main", parent_id: null, depth: 0, goal: "g" };

const started = { type: "request.started", seq: 1, time: 5, agent_id: "main", request_id: "a" };

/** A journal whose commits begin and end when the test says. */
function open(last_seq = 0, earlier = [], isRead = false) {
	const [asked, shown] = [[], []];
	const commits = { store: (take) => new Promise((end) => asked.push({ take, end })) };
	const publish = (_run, events) => shown.push(...events.map(({ data }) => JSON.parse(data)));
	const parts = {
		commits,
		feed: { publish, publishAhead: publish, hasReaders: () => isRead },
		metrics: new Metrics({ simulated: true }),
	};
	return { asked, shown, journal: new Journal({ id: "run", last_seq }, earlier, { pricer: createPricer() }, parts) };
}

test("text is shown before it is stored, joined by request, and is stored as it was shown", async () => {
	const { journal, asked, shown } = open(7);
	const given = [delta("a", "Hel"), delta("b", "Wor"), delta("a", "lo"), delta("b", "ld")];
	for (const event of given) await journal.append([event]);
	await nextTurn();
	await journal.append([delta("a", "!")]);
	await nextTurn();
	expect(shown.map(({ seq, text }) => `${seq} ${text}`)).toEqual(["8 Hello", "9 World", "10 !"]);
	const append = asked[0].take();
	asked[0].end(append);
	await nextTurn();
	expect(append.events.map(({ data }) => JSON.parse(data))).toEqual(shown);
	expect(given[0].text).toBe("Hel");
});

test("text that is read here gathers for its commit, which any other event brings on at once", async () => {
	vi.useFakeTimers({ toFake: ["setTimeout"] });
	onTestFinished(vi.useRealTimers);
	const { journal, asked, shown } = open(0, [], true);
	await journal.append([delta("a", "x")]).then(nextTurn);
	expect([shown.length, asked.length]).toEqual([1, 0]);
	void journal.append([spawned]);
	await nextTurn();
	expect(asked[0].take().events).toHaveLength(2);
});

test("text runs only so far ahead of the disk, and the next worker uses none of its numbers for anything else", async () => {
	const lost = open(1);
	for (let chunk = 0; chunk < 3 * MOST_AHEAD; chunk++) await lost.journal.append([delta("a", "x")]).then(nextTurn);
	expect(lost.shown).toHaveLength(MOST_AHEAD);

	const { journal, asked } = open(1, [started]);
	void journal.append([spawned]);
	await nextTurn();
	const events = asked[0].take().events.map(({ data }) => JSON.parse(data));
	expect(events.pop()).toMatchObject({ type: "agent.spawned", seq: lost.shown.at(-1).seq + 1 });
	expect(events).toMatchObject(lost.shown.map(({ seq }) => ({ seq, type: "text.delta", text: "" })));
});

test("any other event is shown only once stored, after the commit under way, and brings the summary", async () => {
	const { journal, asked, shown } = open();
	await journal.append([delta("a", "x")]).then(nextTurn);
	const first = asked[0].take();
	const appended = journal.append([spawned]).then(() => shown.length);
	await nextTurn();
	expect([asked.length, first.summary]).toEqual([1, undefined]);
	asked[0].end(first);
	await nextTurn();
	expect(shown).toHaveLength(1);
	const second = asked[1].take();
	asked[1].end(second);
	expect([await appended, second.summary.agents]).toEqual([2, 1]);
});

test.each([spawned, delta("a", "y")])(
	"after text was refused, $type is too, so the journal has no gap",
	async (event) => {
		const { journal, asked, shown } = open();
		await journal.append([delta("a", "x")]).then(nextTurn);
		asked[0].take();
		asked[0].end(undefined);
		await nextTurn();
		await expect(journal.append([event])).rejects.toThrow(FencedError);
		expect([asked.length, shown.filter(({ seq }) => seq > 1)]).toEqual([1, []]);
	},
);
