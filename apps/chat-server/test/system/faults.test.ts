import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, metricOf } from "../client.js";
import { expectWholeJournal, ofType, refusalOf, seededPicker, startModel, until } from "../harness.js";
import { startServer } from "../server.js";
import { onPostgres } from "./on-postgres.js";
import { query } from "./postgres.js";

const SEED = 20_261_225;
const WAVE = 25;
const SLOTS = 10;

onPostgres("three servers", (postgres) => {
	test("finish 100 runs, each exactly once, through kill -9, a freeze and a crash of the database", async () => {
		const pick = seededPicker(SEED);
		const model = await startModel({ seed: SEED, speed: 50 });
		const DATABASE_URL = await postgres().createDatabase();
		// Two servers have too few slots for a wave, so every server is sure to be at work when a fault strikes.
		const start = (concurrent_runs) =>
			startServer({ env: { ...model.env, DATABASE_URL }, config: { server: { concurrent_runs } } });
		const servers = await Promise.all([SLOTS, SLOTS, SLOTS].map(start));
		onTestFinished(() => Promise.all(servers.map((server) => server.kill())).then(model.close));
		const anyClient = (except) => clientOf(servers[except === undefined ? pick(3) : (except + 1 + pick(2)) % 3]);
		const activeOn = (index) => metricOf(servers[index], "fanmeter_runs_active");
		const conversations = await Promise.all(Array.from({ length: WAVE }, () => anyClient().create()));
		const listened = [];

		/** Like the page: on any break, goes on from the last event it saw, at any server. */
		async function listen(id, first) {
			const seen = [];
			for (let turn = first; seen.at(-1)?.type !== "run.finished"; turn++) {
				try {
					for await (const event of clientOf(servers[turn % 3]).follow(id, { after: seen.length })) seen.push(event);
				} catch {
					await sleep(100);
				}
			}
			return seen;
		}

		async function sendWave(mark) {
			const text = () => `- streams [words ${20 + pick(200)}]\n- waits ${mark}\n- nests\n  - deeper`;
			const ids = await Promise.all(conversations.map((conversation) => anyClient().send(text(), conversation)));
			const streams = ids.map((id) => listen(id, pick(3)));
			listened.push(...streams);
			return { ids, done: Promise.all(streams) };
		}

		/** Gives the seconds from the fault until each of the victim's runs has a new worker. */
		async function strike(name, victim, signal) {
			const wave = await sendWave(`[hold ${name}]`);
			await model.holding(name, WAVE);
			const orphans = await activeOn(victim);
			expect(orphans).toBeGreaterThan(0);
			const struck = Date.now();
			servers[victim].child.kill(signal);
			model.release(name);
			const journals = await Promise.all(wave.ids.map((id) => anyClient(victim).events(id)));
			const resumes = journals.map((events) => events.find(({ code }) => code === "resumed")).filter(Boolean);
			expect(resumes.length).toBeGreaterThanOrEqual(orphans);
			return (Math.max(...resumes.map(({ time }) => time)) - struck) / 1000;
		}

		const killed = pick(3);
		expect(await strike("kill", killed, "SIGKILL")).toBeLessThan(10);
		servers[killed] = await start(SLOTS);

		const frozen = pick(3);
		expect(await strike("freeze", frozen, "SIGSTOP")).toBeLessThan(10);
		servers[frozen].child.kill("SIGCONT");
		await until(async () => expect(await activeOn(frozen)).toBe(0));
		expect(await metricOf(servers[frozen], "fanmeter_runs_fenced_total")).toBeGreaterThan(0);

		await sendWave("[hold outage]");
		await model.holding("outage", WAVE);
		await sendWave("behind the last wave");
		await postgres().stop("immediate");
		model.release("outage");
		for (const server of servers) {
			const health = await server.api("GET", "/healthz");
			expect([health.status, await health.json()]).toMatchObject([503, { database: "unavailable" }]);
			const refused = await server.api("POST", `/api/conversations/${conversations[0]}/messages`, { text: "x" });
			expect(await refusalOf(refused)).toMatchObject({ status: 503, code: "database_unavailable" });
		}
		await postgres().start();

		const streams = await Promise.all(listened);
		const stored = await query(
			DATABASE_URL,
			"select run_id, json_agg(data::json order by seq) as events from events group by 1",
		);
		expect(stored).toHaveLength(4 * WAVE);
		for (const seen of streams) {
			// Text is shown before it is stored, so a lost worker's last words may be missing from the journal.
			const withoutText = (events) => events.map((event) => (event.type === "text.delta" ? event.seq : event));
			expect(withoutText(seen)).toEqual(withoutText(stored.find(({ run_id }) => run_id === seen[0].run_id).events));
			expectWholeJournal(seen);
			expect(seen.at(-1).status).toBe("completed");
			expect(ofType(seen, "request.finished")).toHaveLength(7);
		}
		for (const server of servers)
			await until(async () => expect((await server.api("GET", "/healthz")).status).toBe(200));
		// A call that was lost with its server is charged an estimate.
		const charged = ["request.finished", "request.aborted"].flatMap((type) => ofType(streams.flat(), type));
		const cost = charged.reduce((sum, { record }) => sum + (record?.cost_usd ?? 0), 0);
		expect((await anyClient().me()).spent_today_usd).toBeCloseTo(cost, 9);
		for (const conversation of conversations) {
			const { turns } = await anyClient().conversation(conversation);
			for (const [index, turn] of turns.slice(1).entries()) {
				expect(turn.started_at).toBeGreaterThanOrEqual(turns[index].finished_at);
			}
		}
	});
});
