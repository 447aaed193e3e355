import { randomUUID } from "node:crypto";
import { foldEvents, runEventSchema } from "@fanmeter/events";
import { createPricer, priceRun } from "@fanmeter/metering";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Client, clientOf } from "../client.js";
import { expectWholeJournal, ledgerCost, type Model, NESTED_LIST, ofType, refusalOf, startModel } from "../harness.js";
import { startServer, type TestServer } from "../server.js";

export function conversationTests(newStore) {
	let model: Model;
	let server: TestServer;
	let ann: Client;
	let bob: Client;
	let pager: Client;
	beforeAll(async () => {
		const stalling = { text: "Once upon a time. ".repeat(10), quirks: ["only-pings"] };
		model = await startModel({ policy: ({ messages }) => (messages.at(-1).text === "Stall" ? stalling : undefined) });
		const store = await newStore();
		const env = { ...store.env, ...model.env, FANMETER_TOKENS: "ann:a-secret,bob:b-secret,pager:p-secret" };
		server = await startServer({ ...store, env, config: { server: { max_history_chars: 1000 } } });
		[ann, bob, pager] = ["a-secret", "b-secret", "p-secret"].map((token) => clientOf(server, token));
	});
	afterAll(() => server.kill().then(model.close));

	test("a nested list becomes a tree, whose cost is what the simulator billed", async () => {
		const id = await ann.send(NESTED_LIST);
		const events = await ann.events(id);
		expectWholeJournal(events);
		const tree = foldEvents(events);
		expect(tree.agents.map((agent) => agent.depth)).toEqual([0, 1, 1, 1, 2, 2]);
		const cost_usd = expect.closeTo(ledgerCost(model.ledger()), 9);
		const run = await ann.run(id);
		expect(run).toMatchObject({ status: "completed", agents: 6, simulated: true, reply: tree.reply, cost_usd });
		expect(run.reply).toContain("In Porto");
		expect(await ann.me()).toMatchObject({ user: "ann", simulated: true, spent_today_usd: cost_usd });
		expect(await bob.me()).toMatchObject({ user: "bob", spent_today_usd: 0, spent_today_exact: true });
		expect(await ann.conversation(run.conversation_id)).toMatchObject({
			title: "Plan a trip",
			cost_usd,
			exact: true,
			simulated: true,
			turns: [run],
		});
	});

	test("turns run in order, and each sees the answers before it", async () => {
		const conversation = await ann.create();
		const ids = [await ann.send("one [hold order]", conversation)];
		for (const text of ["two", "three"]) ids.push(await ann.send(text, conversation));
		await model.holding("order");
		await ann.finished(await ann.send("Another conversation does not wait"));
		expect((await ann.conversation(conversation)).turns.map((turn) => turn.status)).toEqual([
			"running",
			"queued",
			"queued",
		]);
		model.release("order");
		const [one, two, three] = await Promise.all(ids.map(ann.finished));
		expect(model.requests.at(-1).messages.map(({ text }) => text)).toEqual([
			one.prompt,
			one.reply,
			"two",
			two.reply,
			"three",
		]);
		expect(three.started_at).toBeGreaterThanOrEqual(two.finished_at);
	});

	test("history leaves out the oldest turns past its limit", async () => {
		const conversation = await ann.create();
		for (const text of ["x".repeat(900), "kept", "now"]) await ann.finished(await ann.send(text, conversation));
		expect(model.requests.at(-1).messages.map(({ text }) => text)).toEqual(["kept", expect.any(String), "now"]);
		expect((await ann.conversation(conversation)).turns.map(({ outcome }) => outcome.left_out)).toEqual([
			null,
			expect.stringMatching(/Turn 1 was cut by \d+ characters/),
			expect.stringContaining("The first turn was left out."),
		]);
	});

	test.each([
		{ long: "message", text: `Start ${"x".repeat(5000)}` },
		{ long: "reply", text: "Start [words 2000]" },
	])("the latest turn reaches the model however long its $long, cut and keeping its start", async ({ text }) => {
		const { conversation_id, reply } = await ann.finished(await ann.send(text));
		await ann.finished(await ann.send("now", conversation_id));
		const [asked, answered] = model.requests.at(-1).messages.map(({ text }) => text);
		expect([asked.slice(0, 400), answered.slice(0, 300)]).toEqual([text.slice(0, 400), reply.slice(0, 300)]);
		expect(asked + answered).toMatch(/\[[\d,]+ more characters are left out here\.\]/);
		expect((asked + answered).length).toBeLessThan(1100);
	});

	test("the retry of an older turn is asked, and later read, in that turn's place", async () => {
		const one = await ann.finished(await ann.send("one"));
		const ids = [];
		for (const text of ["two", "three"]) ids.push((await ann.finished(await ann.send(text, one.conversation_id))).id);
		const asked = () => model.requests.at(-1).messages.flatMap(({ role, text }) => (role === "user" ? text : []));
		await ann.finished((await ann.json("POST", `/api/runs/${ids[0]}/retry`)).run_id);
		expect(asked()).toEqual(["one", "two"]);
		await ann.finished(await ann.send("four", one.conversation_id));
		expect(asked()).toEqual(["one", "two", "three", "four"]);
	});

	test("a stopped turn hands the next its finished subagents' results, however deep", async () => {
		const id = await ann.send("- done\n- nests\n  - done too\n  - late [hold kept]");
		await ann.events(id, { enough: (seen) => ofType(seen, "agent.finished").length === 2 });
		await ann.cancel(id);
		const { conversation_id, outcome } = await ann.finished(id);
		expect(outcome.finished_tasks).toBe(2);
		expect(await ann.finished(await ann.send("continue", conversation_id))).toMatchObject({ status: "completed" });
		const results = model.requests.at(-1).messages.flatMap(({ toolResults }) => toolResults.map(({ text }) => text));
		expect(results.sort()).toEqual([expect.stringContaining("“done too”"), expect.stringContaining("“done”")]);
	});

	test("one subagent can be stopped, in the background too, and the turn goes on", async () => {
		const id = await ann.send("- quick [background]\n- slow [background] [hold one]");
		const seen = await ann.events(id, { enough: (seen) => ofType(seen, "agent.finished").length === 1 });
		const slow = ofType(seen, "agent.spawned").at(-1);
		const stop = async (client, agent) => (await client.api("POST", `/api/runs/${id}/agents/${agent}/cancel`)).status;
		expect([await stop(bob, slow.agent_id), await stop(ann, "main"), await stop(ann, "x")]).toEqual([404, 404, 404]);
		expect([slow.background, await stop(ann, slow.agent_id)]).toEqual([true, 204]);
		expect(await ann.finished(id)).toMatchObject({
			status: "completed",
			reply: expect.stringContaining("1 of 2"),
			outcome: { troubles: [{ kind: "cut_off", agent_ids: [slow.agent_id] }] },
		});
		expect(await stop(ann, slow.agent_id)).toBe(204);
	});

	test("a first message that is sent again does not bring back the conversation that was deleted", async () => {
		const send = () => ann.api("POST", "/api/messages", { text: "hi" }, { "idempotency-key": "lost answer" });
		const { conversation_id } = await (await send()).json();
		await ann.api("DELETE", `/api/conversations/${conversation_id}`);
		expect(await refusalOf(await send())).toMatchObject({ status: 410, code: "deleted" });
		await expect(ann.conversation(conversation_id)).rejects.toThrow(/404/);
	});

	test("a client that hangs up again and again misses and repeats nothing, and does not stop the run", async () => {
		const id = await ann.send("- a [words 3000]\n- b [words 3000]");
		const seen = [];
		while (seen.at(-1)?.type !== "run.finished") {
			seen.push(...(await ann.events(id, { after: seen.length, enough: (part) => part.length === 3 })));
		}
		expectWholeJournal(seen);
		expect(seen).toEqual(await ann.events(id));
		expect(await ann.events(id, { after: seen.length })).toEqual([]);
		await expect(ann.events(id, { after: seen.length + 1 })).rejects.toThrow(/400.*last-event-id/);
	});

	test("a compact replay drops only the deltas of requests that have ended, and folds to the same tree", async () => {
		const id = await ann.send("- short\n- long [words 20000]");
		await ann.events(id, { enough: (seen) => ofType(seen, "text.delta").length === 3 });
		const joined = await ann.events(id, { query: "?compact=true" });
		const whole = await ann.events(id);
		const long = ofType(whole, "agent.spawned").at(-1).agent_id;
		const longOnes = (events) => ofType(events, "text.delta").filter(({ agent_id }) => agent_id === long);
		expect([0, longOnes(whole).length]).toContain(longOnes(joined).length);
		const compact = await ann.events(id, { query: "?compact=true" });
		expect(compact).toEqual(whole.filter((event) => event.type !== "text.delta"));
		expect(foldEvents(compact)).toEqual(foldEvents(whole));
	});

	test("cancel stops a running tree and a queued turn, and the conversation goes on", async () => {
		const conversation = await ann.create();
		const running = await ann.send("- a [hold cancel]\n- b [hold cancel]", conversation);
		const queued = await ann.send("never asked", conversation);
		await model.holding("cancel", 2);
		for (const id of [queued, running]) {
			await ann.cancel(id);
			expect(await ann.finished(id)).toMatchObject({ status: "cancelled" });
			expectWholeJournal(await ann.events(id));
		}
		const next = await ann.finished(await ann.send("next", conversation));
		expect(await ann.cancel(next.id)).toMatchObject({ status: "completed" });
		expect(JSON.stringify(model.requests)).not.toContain("never asked");
	});

	test("the model sees a stopped turn as far as it got, and a failed one with its cause", async () => {
		const stopped = await ann.send("Stall");
		await ann.events(stopped, { enough: (seen) => ofType(seen, "text.delta").length > 0 });
		await ann.cancel(stopped);
		const { conversation_id, outcome } = await ann.finished(stopped);
		expect(outcome.written).toMatch(/^Once upon/);
		const failed = await ann.finished(await ann.send("[fail]", conversation_id));
		expect(failed).toMatchObject({ status: "failed", error: expect.stringContaining("asked to fail") });
		expect(await ann.finished(await ann.send("continue", conversation_id))).toMatchObject({ status: "completed" });
		expect(model.requests.at(-1).messages.map(({ text }) => text)).toEqual([
			"Stall",
			`${outcome.written}\n\n[The user stopped this reply here.]`,
			"[fail]",
			expect.stringMatching(/did not finish.*asked to fail/),
			"continue",
		]);
	});

	test("a retry takes its run's place for the model, and a run has only one", async () => {
		const id = await ann.send("again [hold retry]");
		const retry = () => ann.json("POST", `/api/runs/${id}/retry`);
		await model.holding("retry");
		await expect(retry()).rejects.toThrow(/409.*still_running/);
		await ann.cancel(id);
		await ann.finished(id);
		model.release("retry");
		const [first, second] = await Promise.all([retry(), retry()]);
		expect(second).toEqual(first);
		const run = await ann.finished(first.run_id);
		expect(run).toMatchObject({ status: "completed", retry_of: id });
		await ann.finished(await ann.send("next", run.conversation_id));
		expect(model.requests.at(-1).messages.map(({ text }) => text)).toEqual([run.prompt, run.reply, "next"]);
	});

	test("an idempotency key gives one run, and refuses another text", async () => {
		const conversation = await ann.create();
		const send = (text) => ann.send(text, conversation, { "idempotency-key": "k" });
		expect(new Set(await Promise.all([send("hi"), send("hi"), send("hi")])).size).toBe(1);
		await expect(send("other")).rejects.toThrow(/409.*key_reused/);
		expect((await ann.conversation(conversation)).turn_count).toBe(1);
	});

	test("any text comes back as it was sent", async () => {
		const text = "\u0000 '); drop table runs; -- \\u0000 \ud800 😀 \u2028 <b>\r\ndata: x\n\n";
		const id = await ann.send(text);
		expect((await ann.events(id))[0].prompt).toBe(text);
		expect(await ann.run(id)).toMatchObject({ status: "completed", prompt: text });
	});

	test("another user's things answer as things that do not exist", async () => {
		const run = await ann.finished(await ann.send("mine"));
		const routes = (conversation, id) => [
			["GET", `/api/conversations/${conversation}`],
			["GET", `/api/conversations/${conversation}/export`],
			["DELETE", `/api/conversations/${conversation}`],
			["POST", `/api/conversations/${conversation}/messages`, { text: "x" }],
			...["", "/events", "/export"].map((part) => ["GET", `/api/runs/${id}${part}`]),
			["POST", `/api/runs/${id}/cancel`],
			["POST", `/api/runs/${id}/retry`],
			["POST", `/api/runs/${id}/approvals`, { tool_call_id: "x", approved: true }],
		];
		const answers = (list) => Promise.all(list.map(async (route) => refusalOf(await bob.api(...route))));
		const others = await answers(routes(run.conversation_id, run.id));
		expect(others.map(({ status }) => status)).toEqual(Array(10).fill(404));
		expect(await answers(routes(randomUUID(), randomUUID()))).toEqual(others);
		expect(await answers(routes("no%00such", "no%00such"))).toEqual(others);
		expect((await bob.json("GET", "/api/conversations")).conversations).toEqual([]);
	});

	test("conversations and turns come in pages, newest first", async () => {
		const ids = await Promise.all(Array.from({ length: 5 }, pager.create));
		for (const text of ["1", "2", "3"]) await pager.finished(await pager.send(text, ids[2]));
		const listed = [];
		for (let query = "?limit=2"; query; ) {
			const { conversations, next_cursor } = await pager.json("GET", `/api/conversations${query}`);
			listed.push(...conversations.map(({ id }) => id));
			query = next_cursor && `?limit=2&cursor=${next_cursor}`;
		}
		expect(listed[0]).toBe(ids[2]);
		expect(listed.toSorted()).toEqual(ids.toSorted());
		const newest = await pager.conversation(ids[2], "?limit=2");
		expect(newest.turns.map((turn) => turn.prompt)).toEqual(["2", "3"]);
		const older = await pager.conversation(ids[2], `?limit=2&cursor=${newest.next_cursor}`);
		expect(older).toMatchObject({ turns: [{ prompt: "1" }], next_cursor: null });
	});

	test("an export is the journal, as JSON Lines", async () => {
		const conversation = await ann.create();
		const ids = [await ann.send(NESTED_LIST, conversation), await ann.send("thanks", conversation)];
		const journals = await Promise.all(ids.map((id) => ann.events(id)));
		const exported = async (path) => (await (await ann.api("GET", path)).text()).trimEnd().split("\n").map(JSON.parse);
		expect(await exported(`/api/runs/${ids[0]}/export`)).toEqual(journals[0]);
		expect(await exported(`/api/conversations/${conversation}/export`)).toEqual(journals.flat());
	});

	test("an export, read by the schema and folded, costs what the API states, for a stopped run too", async () => {
		const whole = await ann.finished(await ann.send(NESTED_LIST));
		const id = await ann.send("- a [hold export]", whole.conversation_id);
		await model.holding("export");
		await ann.cancel(id);
		const stopped = await ann.finished(id);
		expect([whole.exact, stopped.exact]).toEqual([true, false]);
		expect((await ann.conversation(whole.conversation_id)).exact).toBe(false);
		for (const run of [whole, stopped]) {
			const lines = (await (await ann.api("GET", `/api/runs/${run.id}/export`)).text()).trimEnd().split("\n");
			const tree = foldEvents(lines.map((line) => runEventSchema.parse(JSON.parse(line))));
			const { total } = priceRun(tree, createPricer());
			expect(run.cost_usd).toBeGreaterThan(0);
			expect(total).toMatchObject({ cost_usd: expect.closeTo(run.cost_usd, 12), exact: run.exact });
		}
	});

	test("deleting a conversation stops its runs, and gives no money back", async () => {
		const conversation = await ann.create();
		const id = await ann.send("- a [hold delete]", conversation);
		await ann.send("queued", conversation);
		await model.holding("delete");
		const { spent_today_usd } = await ann.me();
		expect((await ann.api("DELETE", `/api/conversations/${conversation}`)).status).toBe(204);
		expect((await ann.api("GET", `/api/runs/${id}`)).status).toBe(404);
		// The call that was cut off is charged too.
		expect((await ann.me()).spent_today_usd).toBeGreaterThan(spent_today_usd);
		expect(await ann.me()).toMatchObject({ spent_today_exact: false });
	});

	test("neither the log nor the metrics hold a secret or a message, and the log shows no error", async () => {
		await ann.finished(await ann.send("- confidential\n- confidential [fail]"));
		await ann.api("GET", "/api/confidential?token=a-secret");
		const metrics = await (await fetch(`${server.url}/metrics`)).text();
		expect(metrics).toMatch(/^fanmeter_runs_finished_total\{status="completed",simulated="true"\} \d+/m);
		expect(metrics).not.toMatch(/confidential|-secret|\bann\b/);
		expect(server.output.stdout + server.output.stderr).not.toMatch(/confidential|-secret/);
		const lines = server.output.stderr.trimEnd().split("\n").map(JSON.parse);
		expect(lines).toContainEqual(expect.objectContaining({ route: "/api/runs/:id/events", status: 200, user: "ann" }));
		expect(lines.filter(({ level }) => level >= 50)).toEqual([]);
	});
}
