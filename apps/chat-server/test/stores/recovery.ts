import { expect, test } from "vitest";
import { clientOf } from "../client.js";
import { expectWholeJournal, ledgerCost, ofType, refusalOf, startModel, until } from "../harness.js";
import { startServer } from "../server.js";

// Concurrent, since each spends most of its time waiting for a lost worker's lock to lapse.
export function recoveryTests(newStore) {
	async function setUp({ onTestFinished }, config) {
		const model = await startModel();
		const store = await newStore();
		const servers = [];
		onTestFinished(() => Promise.all(servers.map((server) => server.kill())).then(model.close));
		async function start() {
			const server = await startServer({ ...store, env: { ...store.env, ...model.env }, config });
			servers.push(server);
			return [server, clientOf(server)];
		}
		return { model, start };
	}
	const finishedAgents = (count) => (seen) => ofType(seen, "agent.finished").length === count;

	test.concurrent("after kill -9 the run resumes mid-tree, and pays again only for the calls that were in flight", async (context) => {
		const { model, start } = await setUp(context);
		const [first, before] = await start();
		const conversation = await before.create();
		const id = await before.send("- quick\n- nested\n  - also quick\n  - slow [hold kill]", conversation);
		const queued = await before.send("after that", conversation);
		const seen = await before.events(id, { enough: finishedAgents(2) });
		await model.holding("kill");
		await first.kill();

		const [second, after] = await start();
		expect(second.token).toBe(first.token);
		await model.holding("kill", 2);
		model.release("kill");
		const events = [...seen, ...(await after.events(id, { after: seen.length }))];
		expectWholeJournal(events);
		expect(ofType(events, "request.aborted")).toMatchObject([{ reason: "lost" }]);
		const runs = [await after.run(id), await after.finished(queued)];
		expect(runs).toMatchObject([
			{ status: "completed", agents: 5, exact: false },
			{ status: "completed", exact: true },
		]);
		// Two calls each for the root and "nested", one for each leaf, and one for the second turn.
		const billed = model.ledger().filter((entry) => entry.status === "completed");
		expect(billed).toHaveLength(8);
		const estimate = ofType(events, "request.aborted")[0].record.cost_usd;
		expect(estimate).toBeGreaterThan(ledgerCost(model.ledger().filter((entry) => entry.status !== "completed")));
		expect(runs[0].cost_usd + runs[1].cost_usd).toBeCloseTo(ledgerCost(billed) + estimate, 9);
		expect((await after.me()).spent_today_usd).toBeCloseTo(ledgerCost(billed) + estimate, 9);
	});

	test.concurrent("SIGTERM lets a run finish and refuses new messages, and a second one hands the rest back", async (context) => {
		const { model, start } = await setUp(context, { server: { max_crashes: 1, drain_seconds: 600 } });
		const [first, before] = await start();
		const [short, long] = [await before.send("[hold short]"), await before.send("- a [hold long]")];
		await Promise.all([model.holding("short"), model.holding("long")]);
		void first.stop();
		await until(async () =>
			expect(await (await first.api("GET", "/healthz")).json()).toMatchObject({ status: "draining" }),
		);
		const refused = await before.api("POST", `/api/conversations/${await before.create()}/messages`, { text: "x" });
		expect(await refusalOf(refused)).toMatchObject({ status: 503, code: "draining" });
		model.release("short");
		expect(await before.finished(short)).toMatchObject({ status: "completed" });
		expect(await first.stop()).toBe(0);

		model.release("long");
		const [, after] = await start();
		// With max_crashes at 1, it would fail had the hand-back counted as a crash.
		expect(await after.finished(long)).toMatchObject({ status: "completed" });
		expectWholeJournal(await after.events(long));
	});

	test.concurrent("a run that keeps losing its worker ends as failed, and the next turn runs", async (context) => {
		const { model, start } = await setUp(context, { server: { max_crashes: 2 } });
		let [server, client] = await start();
		const conversation = await client.create();
		const [id, next] = [await client.send("- a [hold poison]", conversation), await client.send("next", conversation)];
		for (const crash of [1, 2]) {
			await model.holding("poison", crash);
			await server.kill();
			[server, client] = await start();
		}
		expect(await client.finished(id)).toMatchObject({ status: "failed", error: expect.stringContaining("2 times") });
		expectWholeJournal(await client.events(id));
		expect(model.arrivals("poison")).toBe(2);
		expect(await client.finished(next)).toMatchObject({ status: "completed" });
	});
}
