import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { type Client, clientOf } from "../client.js";
import { expectWholeJournal, ledgerCost, type Model, NESTED_LIST, startModel, until } from "../harness.js";
import { BIN, startServer, type TestServer, temporaryFolder } from "../server.js";
import { onPostgres } from "./on-postgres.js";
import { query } from "./postgres.js";

const BUDGET = 0.02;

onPostgres("two servers that start together on an empty database", (postgres) => {
	let model: Model;
	let servers: TestServer[];
	let a: Client;
	let b: Client;
	const as = (token) => servers.map((server) => clientOf(server, token));
	beforeAll(async () => {
		model = await startModel();
		const DATABASE_URL = await postgres().createDatabase();
		const env = { ...model.env, DATABASE_URL, FANMETER_TOKENS: "ann:a-secret,thrifty:t-secret" };
		const config = {
			server: { concurrent_runs: 3 },
			limits: { max_usd: 0.1, max_output_tokens: 1000 },
			users: { thrifty: { daily_budget_usd: BUDGET } },
		};
		servers = await Promise.all([startServer({ env, config }), startServer({ env, config })]);
		[a, b] = as("a-secret");
	});
	afterAll(() => Promise.all(servers.map((server) => server.kill())).then(model.close));

	test("share the work, and each streams live and cancels the other's runs", async () => {
		const ids = await Promise.all(Array.from({ length: 6 }, () => a.send("- a [hold shared]")));
		await model.holding("shared", 6);
		const streams = ids.map((id) => Promise.all([a.events(id), b.events(id)]));
		await Promise.all(ids.map(b.cancel));
		for (const [fromA, fromB] of await Promise.all(streams)) {
			expectWholeJournal(fromA);
			expect(fromA.at(-1).status).toBe("cancelled");
			expect(fromB).toEqual(fromA);
		}
	});

	test("keep a conversation's turns in order, and give one run for one key", async () => {
		const conversation = await a.create();
		const send = (client, key) => client.send(`message ${key}`, conversation, { "idempotency-key": key });
		const pairs = await Promise.all([..."abcdef"].map((key) => Promise.all([send(a, key), send(b, key)])));
		for (const [first, second] of pairs) expect(second).toBe(first);
		await Promise.all(pairs.map(([id]) => a.events(id)));
		const { turns } = await b.conversation(conversation);
		expect(turns.map(({ reply }) => /reply to message (\d+)/.exec(reply)[1]).join("")).toBe("123456");
	});

	test("one more, whose user may create tables but no schema, says so and exits", async () => {
		const url = await postgres().createDatabase();
		await query(url, "create role tenant login; grant all on schema public to tenant");
		const env = { DATABASE_URL: url.replace("fanmeter@", "tenant@") };
		await expect(startServer({ env })).rejects.toThrow(/exited with 2: .*permission denied.*create a schema/s);
	});

	test("hold one budget between them", async () => {
		const clients = as("t-secret");
		const earlier = model.ledger().length;
		const sent = await Promise.allSettled([0, 1, 0, 1, 0, 1].map((index) => clients[index].send("[words 400]")));
		const runs = await Promise.all(sent.filter(({ value }) => value).map(({ value }) => clients[0].finished(value)));
		const billed = ledgerCost(model.ledger().slice(earlier));
		expect(billed).toBeGreaterThan(BUDGET / 3);
		expect(billed).toBeLessThanOrEqual(BUDGET);
		expect(runs.map(({ status }) => status)).toContain("limit");
		expect((await clients[1].me()).spent_today_usd).toBeCloseTo(billed, 9);
	});
});

onPostgres("copy-to-postgres", (postgres) => {
	test("moves everything, an unfinished run and the token included, and only into an unused database", async () => {
		const model = await startModel();
		const old = await startServer({ env: model.env });
		const before = clientOf(old);
		const done = await before.finished(await before.send(`${NESTED_LIST} \u0000 😀 [words 4000]`));
		const unfinished = await before.send("- a [hold copy]");
		await model.holding("copy");
		const view = (client) =>
			Promise.all([client.events(done.id), client.conversation(done.conversation_id), client.me()]);
		const seen = await view(before);

		const env = { DATABASE_URL: await postgres().createDatabase() };
		const copy = (data = old.data) =>
			promisify(execFile)(process.execPath, [BIN, "copy-to-postgres", "--data", data], { env });
		await expect(copy()).rejects.toThrow("Another server is using");
		await old.kill();
		await expect(copy(temporaryFolder())).rejects.toThrow("There is no fanmeter.db");
		expect((await copy()).stdout).toMatch(/^Copied 2 conversations, 2 runs and \d+ events/);
		await expect(copy()).rejects.toThrow("nothing was copied");

		const moved = await startServer({ env: { ...env, ...model.env } });
		onTestFinished(() => moved.kill().then(model.close));
		const after = clientOf(moved, old.token);
		await until(() => expect(model.arrivals("copy")).toBe(2));
		// The kill cut a call short, so its usage is lost and the day's spend becomes a lower bound.
		expect(await view(after)).toEqual([
			seen[0],
			seen[1],
			expect.objectContaining({ user: "owner", spent_today_exact: false }),
		]);
		model.release("copy");
		expect(await after.finished(unfinished)).toMatchObject({ status: "completed" });
		expectWholeJournal(await after.events(unfinished));
	});
});
