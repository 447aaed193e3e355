import { cpSync, existsSync, mkdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { fanmeter, tempDir } from "../../cli.js";
import { json, rowsOf } from "../../history/data.js";
import { claude } from "./claude.js";

const ROOT = join(import.meta.dirname, "../../../../..");

async function installPlugin(sim, env) {
	const [HOME, marketplace] = [tempDir(), tempDir()];
	for (const folder of [".claude-plugin", "plugin"])
		cpSync(join(ROOT, folder), join(marketplace, folder), { recursive: true });
	const options = { url: sim.url, env: { HOME, FANMETER_KEEP: "0", ...env } };
	await claude(["plugin", "marketplace", "add", marketplace], options);
	await claude(["plugin", "install", "fanmeter@fanmeter"], options);
	return { HOME, options };
}

async function simulate(policy) {
	const sim = await startSimulator({ speed: Infinity, policy });
	onTestFinished(() => sim.close());
	return sim;
}

test("installed from this repository, the plugin stops twenty spawns at three, logs the cost, and the run still answers", async () => {
	const spawns = Array.from({ length: 20 }, (_, index) => ({
		name: "Agent",
		input: { description: `Part ${index}`, prompt: `Say ${index}`, subagent_type: "Explore", run_in_background: false },
	}));
	const seen = [];
	const sim = await simulate((request) => {
		if (request.headers["x-claude-code-agent-id"]) return { text: "Said." };
		seen.push(request);
		return request.toolResults.length > 0 ? { text: "The answer." } : { toolCalls: spawns };
	});
	const { HOME, options } = await installPlugin(sim, { FANMETER_MAX_AGENTS: "3" });

	expect((await claude(["-p", "Delegate", "--allowedTools", "Agent"], options)).stdout).toBe("The answer.");
	const denied = seen
		.at(-1)
		.toolResults.filter((result) => JSON.stringify(result).includes("Finish the remaining work yourself"));
	expect(denied).toHaveLength(17);
	expect(JSON.stringify(seen[0].body)).toContain("fanmeter:advise");
	const logged = await json(["meter", join(HOME, ".claude/cost-metering.jsonl")]);
	expect([logged.subagents.agents, logged.totals.messages]).toEqual([3, sim.totals().requests]);
});

test("the session's last row is written, though that takes longer than Claude Code gives the hook", async () => {
	const { HOME, options } = await installPlugin(await simulate(() => ({ text: "Hello." })));
	const log = join(HOME, ".claude/cost-metering.jsonl");
	// While another writer holds the lock, each hook waits three seconds for it.
	mkdirSync(`${log}.lock`);
	const holding = setInterval(() => utimesSync(`${log}.lock`, new Date(), new Date()), 500);
	onTestFinished(() => clearInterval(holding));
	await claude(["-p", "Greet"], options);
	await expect.poll(() => rowsOf(log).length, { timeout: 30_000 }).toBe(2);
});

test("the plugin keeps a history that outlasts the transcripts, unless that is turned off", async () => {
	const sim = await simulate(() => ({ text: "Hello." }));
	const { HOME, options } = await installPlugin(sim);
	const kept = join(HOME, ".local/share/fanmeter/history.jsonl");
	await claude(["-p", "Greet"], options);
	await fanmeter(["meter"], { env: { HOME } });
	expect(existsSync(kept)).toBe(false);
	await claude(["-p", "Greet"], { ...options, env: { HOME } });
	const countKept = async () => (await json(["meter", kept]).catch(() => null))?.totals.messages;
	await expect.poll(countKept, { timeout: 60_000 }).toBe(sim.totals().requests);
	rmSync(join(HOME, ".claude/projects"), { recursive: true });

	expect((await json(["meter"], { env: { HOME } })).totals.messages).toBe(sim.totals().requests);
});

const isChild = ({ headers }) => headers["x-claude-code-agent-id"] !== undefined;
const BUSY_TURN = { toolCalls: [{ name: "Bash", input: { command: "true" } }] };

/** The main thread takes one step, then makes its call, and then answers. */
async function runGuarded(call, childTurn, env) {
	const [children, turns] = [[], [BUSY_TURN, { toolCalls: [call] }]];
	const sim = await simulate((request) => {
		if (!isChild(request)) return turns.shift() ?? { text: "The answer." };
		children.push(request.headers["x-claude-code-agent-id"]);
		return childTurn(children.length);
	});
	const { options } = await installPlugin(sim, env);
	const { stdout } = await claude(["-p", "Use a workflow", "--allowedTools", "Agent,Workflow,Bash"], options);
	expect(stdout).toContain("The answer.");
	return { agents: new Set(children).size, requests: children.length };
}

function workflowOf(agents) {
	const body = `return await parallel(Array.from({ length: ${agents} }, (_, n) => () => agent("Say " + n)))`;
	return { name: "Workflow", input: { script: `export const meta = { name: "say", description: "Say" }\n${body}` } };
}

test("a workflow of six agents starts as many as the limit allows", async () => {
	const { agents } = await runGuarded(workflowOf(6), () => ({ text: "Said." }), { FANMETER_MAX_AGENTS: "2" });
	expect(agents).toBe(2);
});

test("a workflow's agent is stopped once the session has cost its limit", async () => {
	const dearTurn = (count) => (count < 30 ? { ...BUSY_TURN, text: "word ".repeat(8000) } : { text: "Said." });
	const { requests } = await runGuarded(workflowOf(1), dearTurn, { FANMETER_MAX_USD: "1" });
	expect(requests).toBeGreaterThan(1);
	expect(requests).toBeLessThan(7);
});

test("a model with no price does not escape the limit", async () => {
	const spawn = { name: "Agent", input: { description: "Say", prompt: "Say", run_in_background: false } };
	const env = { ANTHROPIC_MODEL: "acme-large-9", FANMETER_MAX_USD: "0.01" };
	expect((await runGuarded(spawn, () => ({ text: "Said." }), env)).agents).toBe(0);
});
