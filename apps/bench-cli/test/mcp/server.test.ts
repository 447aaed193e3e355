import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createPricer } from "@fanmeter/metering";
import { startSimulator } from "@fanmeter/simulator";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { CLI, fanmeter, tempDir } from "../cli.js";
import { makeProject, readAndReport } from "./project.js";

const model = "claude-haiku-4-5";

async function connect(flags, policy = readAndReport, name = model) {
	const sim = await startSimulator({ policy, speed: Infinity });
	const [HOME, root] = [tempDir(), makeProject()];
	const client = new Client({ name: "test", version: "1" });
	onTestFinished(() => client.close().then(() => sim.close()));
	const keys = { ANTHROPIC_API_KEY: "none", OPENAI_API_KEY: "none", GEMINI_API_KEY: "none" };
	const urls = { ANTHROPIC_BASE_URL: sim.url, OPENAI_BASE_URL: `${sim.url}/v1`, GOOGLE_GEMINI_BASE_URL: sim.url };
	const env = { HOME, ...keys, ...urls };
	const args = [CLI, "mcp", "--model", name, "--root", root, ...flags];
	await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
	return {
		sim,
		root,
		HOME,
		delegate: (tasks, options) => client.callTool({ name: "delegate_task", arguments: { tasks } }, options),
		billed: () => createPricer().costOf({ model, time: Date.now(), speed: "standard", usage: sim.totals().usage }),
	};
}

test("a call gives each answer, its progress and its bill, and meter finds the run", async () => {
	const { delegate, billed, HOME, root } = await connect(["--max-usd", "1"]);
	const progress = [];
	const result = await delegate(["Read src/port.ts", "Read linked.txt"], { onprogress: (one) => progress.push(one) });

	expect(result.content[0].text).toMatch(
		/^## Task 1\nFound: .*8443.*## Task 2\nFound: .*outside.*Cost: \$0\.\d+ on claude-haiku-4-5.* of \$1.00 is left/s,
	);
	expect(result._meta["fanmeter/bill"].cost_usd).toBeCloseTo(billed(), 9);
	expect(progress[0].message).toMatch(/^0 of 2 tasks done/);
	const runs = join(HOME, ".local/share/fanmeter/runs");
	expect(readdirSync(runs).map((file) => statSync(join(runs, file)).mode & 0o777)).toEqual([0o600]);
	const meter = JSON.parse((await fanmeter(["meter", "--json"], { env: { HOME } })).stdout);
	expect(meter.by_project[root].cost_usd).toBeCloseTo(billed(), 9);
});

test.each([model, "openai:gpt-5.4-mini", "responses:gpt-5.4-mini", "gemini-2.5-flash"])(
	"a run on %s that the simulator answered is labelled, though it called no tool",
	async (name) => {
		const { delegate, HOME } = await connect(["--max-usd", "1"], () => ({ text: "Nothing." }), name);
		await delegate(["Look"]);

		expect(JSON.parse((await fanmeter(["meter", "--json"], { env: { HOME } })).stdout)).toMatchObject({
			simulated: true,
			totals: { messages: 1 },
		});
	},
);

test("calls side by side, whose subagents never stop, stay within one budget", async () => {
	const endless = () => ({ toolCalls: [{ name: "search", input: { pattern: "a!" } }] });
	const { delegate, billed } = await connect(["--max-usd", "0.2", "--max-call-usd", "0.06"], endless);
	const results = await Promise.all(Array.from({ length: 12 }, () => delegate(["Search", "Search more"])));

	expect(billed()).toBeGreaterThan(0.15);
	expect(billed()).toBeLessThanOrEqual(0.2);
	expect(results.reduce((sum, { _meta }) => sum + _meta["fanmeter/bill"].cost_usd, 0)).toBeCloseTo(billed(), 9);
	expect(results.at(-1)).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(/work yourself/) }] });
});

test("cancelling a call stops its subagents, and frees the budget for the next", async () => {
	const stop = new AbortController();
	const hanging = (request) => {
		if (!request.prompt.includes("Hang")) return readAndReport(request);
		stop.abort();
		return new Promise(() => {});
	};
	const { delegate, sim } = await connect(["--max-usd", "1"], hanging);
	await expect(delegate(["Hang"], { signal: stop.signal })).rejects.toThrow();

	expect((await delegate(["Read src/port.ts"])).content[0].text).toContain("8443");
	expect(
		sim
			.ledger()
			.map(({ status }) => status)
			.filter((status) => status === "completed"),
	).toHaveLength(2);
});

test.each([
	{ flags: ["--model", "openai:acme-large-9", "--root", "."], error: /no listed price.*--prices/ },
	{ flags: ["--model", model, "--root", "missing"], error: /--root: missing is no folder/ },
])("it does not start with $flags", async ({ flags, error }) => {
	const env = { ANTHROPIC_API_KEY: "none", OPENAI_API_KEY: "none" };
	const { exitCode, stderr } = await fanmeter(["mcp", "--max-usd", "1", ...flags], { env, input: "" });

	expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringMatching(error) });
});
