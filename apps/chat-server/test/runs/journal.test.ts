import { setImmediate as nextTurn } from "node:timers/promises";
import { createPricer } from "@fanmeter/metering";
import { expect, test } from "vitest";
import { Metrics } from "../../src/observe/metrics.js";
import { FencedError, Journal } from "../../src/runs/journal.js";

const delta = (request_id, text) => ({ type: "text.delta", seq: 99, agent_id: "main", request_id, text });
const spawned = { type: "agent.spawned", seq: 99, agent_id: "main", parent_id: null, depth: 0, goal: "g" };

/** A journal whose commits begin and end when the test says. */
function open(last_seq = 0) {
	const [asked, shown] = [[], []];
	const commits = { store: (take) => new Promise((end) => asked.push({ take, end })) };
	const feed = { publish: (_run, events) => shown.push(...events.map(({ data }) => JSON.parse(data))) };
	const parts = { commits, feed, metrics: new Metrics({ simulated: true }) };
	return { asked, shown, journal: new Journal({ id: "run", last_seq }, [], { pricer: createPricer() }, parts) };
}

test("each request's text that waits for one commit becomes one event, shown only once stored", async () => {
	const { journal, asked, shown } = open(7);
	const given = [delta("a", "Hel"), delta("b", "Wor"), delta("a", "lo"), delta("b", "ld")];
	for (const event of given) await journal.append([event]);
	const append = asked[0].take();
	await journal.append([delta("a", "!")]);
	expect([asked.length, shown]).toEqual([1, []]);
	asked[0].end(append);
	await nextTurn();
	asked[1].end(asked[1].take());
	await nextTurn();
	expect(shown.map(({ seq, text }) => `${seq} ${text}`)).toEqual(["8 Hello", "9 World", "10 !"]);
	expect(given[0].text).toBe("Hel");
});

test("any other event waits for its commit, which follows the one under way and brings the summary", async () => {
	const { journal, asked, shown } = open();
	await journal.append([delta("a", "x")]);
	const first = asked[0].take();
	const appended = journal.append([spawned]).then(() => shown.length);
	await nextTurn();
	expect([asked.length, first.summary]).toEqual([1, undefined]);
	asked[0].end(first);
	await nextTurn();
	const second = asked[1].take();
	asked[1].end(second);
	expect([await appended, second.summary.agents]).toEqual([2, 1]);
});

test.each([spawned, delta("a", "y")])(
	"after text was refused, $type is too, so the journal has no gap",
	async (event) => {
		const { journal, asked, shown } = open();
		await journal.append([delta("a", "x")]);
		asked[0].take();
		asked[0].end(undefined);
		await nextTurn();
		await expect(journal.append([event])).rejects.toThrow(FencedError);
		expect([asked.length, shown]).toEqual([1, []]);
	},
);
