import { foldEvents } from "@fanmeter/events";
import { startMcpServer } from "@fanmeter/simulator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { clientOf, metricOf } from "../client.js";
import { expectWholeJournal, ofType, refusalOf, startModel, until } from "../harness.js";
import { callNamedTool } from "../policies.js";
import { startServer } from "../server.js";

export function approvalTests(newStore) {
	const calls = [];
	let [model, files, options, server, ann] = [];
	async function start() {
		server = await startServer(options);
		ann = clientOf(server);
	}
	beforeAll(async () => {
		model = await startModel({ policy: callNamedTool });
		const call = ({ name }) => calls.push(name) && `Done with ${name}`;
		files = await startMcpServer({
			tools: {
				read: { call, annotations: { readOnlyHint: true } },
				note: { call },
				peek: { call, annotations: { readOnlyHint: true } },
				remove: { call },
				put: { call: (input) => call(input) && new Promise(() => {}), annotations: { idempotentHint: true } },
			},
		});
		const store = await newStore();
		const config = {
			mcp_servers: { files: { url: files.url } },
			needs_approval: ["files__pee*"],
			allow_unasked: ["files__note"],
			users: { bob: { daily_budget_usd: 1 } },
		};
		options = { ...store, env: { ...store.env, ...model.env, FANMETER_TOKENS: "ann:a-secret,bob:b-secret" }, config };
		await start();
	});
	afterAll(() => server.kill().then(model.close).then(files.close));

	const answer = (client, id, body) => client.api("POST", `/api/runs/${id}/approvals`, body);
	const asked = (id, count = 1) =>
		until(async () => {
			const { approvals } = await ann.run(id);
			expect(approvals).toHaveLength(count);
			return approvals;
		});

	const approve = async (id) => answer(ann, id, { tool_call_id: (await asked(id))[0].tool_call_id, approved: true });

	test.each([
		{ rule: "a tool that is not marked read-only asks", tool: "remove", asks: true },
		{ rule: "a read-only tool does not", tool: "read", asks: false },
		{ rule: "allow_unasked lets a tool run", tool: "note", asks: false },
		{ rule: "needs_approval makes a read-only tool ask", tool: "peek", asks: true },
	])("$rule", async ({ tool, asks }) => {
		const id = await ann.send(`files__${tool} x`);
		const seen = await ann.events(id, { enough: (seen) => seen.at(-1).type === "run.paused" });
		expect([ofType(seen, "approval.requested").length > 0, calls.splice(0).length === 0]).toEqual([asks, asks]);
		await ann.cancel(id);
	});

	test("each call waits for its own answer, and a refusal's reason reaches the model", async () => {
		const id = await ann.send("- files__read a\n- files__remove b\n- files__remove c");
		const approvals = await asked(id, 2);
		const [b, c] = ["b", "c"].map((name) => approvals.find(({ input }) => input.name === name).tool_call_id);
		await until(() => expect(calls).toEqual(["a"]));
		expect(await ann.conversation((await ann.run(id)).conversation_id)).toMatchObject({ needs_approval: true });

		const yes = { tool_call_id: b, approved: true };
		expect((await answer(clientOf(server, "b-secret"), id, yes)).status).toBe(404);
		expect(await refusalOf(await answer(ann, id, { ...yes, tool_call_id: "x" }))).toMatchObject({
			code: "not_waiting",
		});
		for (const _press of [1, 2]) expect((await answer(ann, id, yes)).status).toBe(204);
		expect((await answer(ann, id, { ...yes, approved: false })).status).toBe(409);
		await answer(ann, id, { tool_call_id: c, approved: false, reason: "Keep that one" });
		expect(await ann.finished(id)).toMatchObject({
			status: "completed",
			approvals: [],
			reply: expect.stringMatching(/Done with a.*Done with b.*Keep that one/s),
		});
		expect(calls).toEqual(["a", "b"]);
		expect((await ann.run(id)).outcome.actions.map(({ status }) => status).sort()).toEqual(["denied", "ran"]);
		expectWholeJournal(await ann.events(id));
	});

	test("a run that waits holds no worker and no budget, outlasts a kill -9, and then makes its call once", async () => {
		const id = await ann.send("files__remove d");
		const [{ tool_call_id }] = await asked(id);
		await until(async () => expect(await metricOf(server, "fanmeter_runs_active")).toBe(0));
		expect(await ann.me()).toMatchObject({ held_today_usd: 0 });
		await server.kill();
		await start();
		await answer(ann, id, { tool_call_id, approved: true });
		expect(await ann.finished(id)).toMatchObject({ status: "completed", reply: "Done with d", exact: true });
		expect(calls.filter((name) => name === "d")).toHaveLength(1);
		const { warnings, downtime } = foldEvents(await ann.events(id));
		expect([warnings, downtime]).toEqual([[], undefined]);
	});

	test("an approved call that a crash cuts off is not made again, though it is said to be idempotent", async () => {
		const id = await ann.send("files__put once");
		await approve(id);
		await until(() => expect(calls).toContain("once"));
		await server.kill();
		await start();
		expect((await ann.finished(id)).outcome.actions).toMatchObject([{ name: "files__put", status: "interrupted" }]);
		expect(calls.filter((name) => name === "once")).toHaveLength(1);
	});

	test("the retry of a stopped turn is told of the write that a subagent made", async () => {
		const id = await ann.send("- files__remove f\n- wait [hold write]");
		await approve(id);
		await ann.events(id, { enough: (seen) => ofType(seen, "tool.finished").length > 0 });
		await ann.cancel(id);
		expect((await ann.finished(id)).outcome.actions).toMatchObject([{ input: { name: "f" }, status: "ran" }]);
		const before = model.requests.length;
		const { run_id } = await ann.json("POST", `/api/runs/${id}/retry`);
		await asked(run_id);
		const { messages } = model.requests.slice(before).find(({ system }) => !system.startsWith("You are a subagent"));
		expect(messages.flatMap(({ toolResults }) => toolResults)[0]).toMatchObject({
			name: "files__remove",
			text: "Done with f",
		});
		await ann.cancel(run_id);
	});

	test("a turn that waits leaves a small budget to the others, and goes on with what they leave", async () => {
		const bob = clientOf(server, "b-secret");
		const id = await bob.send("files__remove g");
		const seen = await bob.events(id, { enough: (seen) => seen.at(-1).type === "run.paused" });
		const other = await bob.send("Meanwhile [words 1000] [hold small]");
		await model.holding("small");
		await answer(bob, id, { tool_call_id: ofType(seen, "approval.requested")[0].tool_call_id, approved: true });
		model.release("small");
		const [first, second] = [await bob.finished(id), await bob.finished(other)];
		expect(first).toMatchObject({ status: "completed", reply: "Done with g" });
		expect(first.finished_at).toBeGreaterThan(second.finished_at);
		expect(first.max_usd + second.cost_usd).toBeLessThanOrEqual(1);
	});

	test("a subagent that waits for a yes can be stopped alone", async () => {
		const id = await ann.send("- files__remove h");
		const [{ agent_id }] = await asked(id);
		await until(async () => expect(await metricOf(server, "fanmeter_runs_active")).toBe(0));
		await ann.api("POST", `/api/runs/${id}/agents/${agent_id}/cancel`);
		expect(await ann.finished(id)).toMatchObject({
			status: "completed",
			outcome: { actions: [{ status: "not_run" }] },
		});
	});

	test("a run that waits can be stopped, and a late yes runs nothing", async () => {
		const id = await ann.send("files__remove e");
		const [{ tool_call_id }] = await asked(id);
		await ann.cancel(id);
		expect(await ann.finished(id)).toMatchObject({ status: "cancelled", approvals: [] });
		expect((await answer(ann, id, { tool_call_id, approved: true })).status).toBe(409);
		expect(calls).not.toContain("e");
		expect(await ann.me()).toMatchObject({ held_today_usd: 0 });
	});
}
