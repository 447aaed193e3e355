import { startMcpServer } from "@fanmeter/simulator";
import { afterAll, beforeAll, expect, test } from "vitest";
import { clientOf, metricOf } from "../client.js";
import { expectWholeJournal, refusalOf, startModel, until } from "../harness.js";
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
		files = await startMcpServer({ tools: { read: { call }, remove: { call } } });
		const store = await newStore();
		const config = { mcp_servers: { files: { url: files.url } }, needs_approval: ["files__rem*"] };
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

	test("only the named tools wait, each for its own answer, and a refusal's reason reaches the model", async () => {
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
		expectWholeJournal(await ann.events(id));
	});

	test("a run that waits holds no worker, outlasts a kill -9, and then makes its call once", async () => {
		const id = await ann.send("files__remove d");
		const [{ tool_call_id }] = await asked(id);
		await until(async () => expect(await metricOf(server, "fanmeter_runs_active")).toBe(0));
		await server.kill();
		await start();
		await answer(ann, id, { tool_call_id, approved: true });
		expect(await ann.finished(id)).toMatchObject({ status: "completed", reply: "Done with d", exact: true });
		expect(calls.filter((name) => name === "d")).toHaveLength(1);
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
