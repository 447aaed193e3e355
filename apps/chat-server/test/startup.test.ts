import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { clientOf } from "./client.js";
import { startModel } from "./harness.js";
import { startServer } from "./server.js";

const MCP_SERVER = join(import.meta.dirname, "data", "mcp-server.mjs");

test("with no settings it simulates, whatever keys are set", async () => {
	const provider = await startModel();
	onTestFinished(provider.close);
	const env = { ANTHROPIC_API_KEY: "unused", ANTHROPIC_BASE_URL: provider.url, DATABASE_URL: "" };
	const server = await startServer({ env });
	expect(server.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
	const client = clientOf(server);
	expect(await client.finished(await client.send("hi"))).toMatchObject({ status: "completed", simulated: true });
	expect(provider.requests).toEqual([]);

	await expect(startServer({ data: server.data })).rejects.toThrow(/exited with 2: Another server is using/);
	await expect(startServer({ port: Number(new URL(server.url).port) })).rejects.toThrow(/exited with 2: Cannot listen/);
	expect(await server.stop()).toBe(0);
	expect(server.output.stderr).not.toContain(server.token);
});

test("an Anthropic model runs with the config's agent types and MCP tools", async () => {
	const model = await startModel({
		policy({ system, toolResults: [result] }) {
			if (result) return { text: result.text };
			if (system === "Shout.") return { toolCalls: [{ name: "loud__shout", input: { text: "hello" } }] };
			return { toolCalls: [{ name: "delegate_task", input: { tasks: [{ goal: "greet", agent_type: "crier" }] } }] };
		},
	});
	onTestFinished(model.close);
	const crier = {
		instructions: "Shout.",
		model: "anthropic:claude-haiku-4-5",
		tools: ["loud__shout"],
		delegates: false,
	};
	const client = clientOf(
		await startServer({
			env: { FANMETER_MODEL: "claude-sonnet-5-6", ANTHROPIC_API_KEY: "made-up", ANTHROPIC_BASE_URL: model.url },
			config: { agent_types: { crier }, mcp_servers: { loud: { command: process.execPath, args: [MCP_SERVER] } } },
		}),
	);
	expect((await client.finished(await client.send("go"))).reply).toContain("HELLO");
	expect(model.requests[1]).toMatchObject({
		model: "claude-haiku-4-5",
		tools: [{ name: "loud__shout" }],
		headers: { "x-api-key": "made-up" },
	});
	expect(await client.me()).toMatchObject({ simulated: false, priced: true, daily_budget_usd: 25 });
});

test("an agent type that names a missing tool stops the start, not every turn", async () => {
	const config = { agent_types: { reader: { tools: ["files__read"] } } };
	await expect(startServer({ config })).rejects.toThrow(/exited with 2: .*no tool "files__read"/);
});

test("it still stops when whatever read its log has gone", async () => {
	const server = await startServer();
	server.child.stderr.destroy();
	expect(await server.stop()).toBe(0);
});
