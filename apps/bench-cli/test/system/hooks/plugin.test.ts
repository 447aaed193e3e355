import { cpSync, mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { tempDir } from "../../cli.js";
import { json, rowsOf } from "../../history/data.js";
import { claude } from "./claude.js";

const ROOT = join(import.meta.dirname, "../../../../..");

async function installPlugin(sim, env) {
	const [HOME, marketplace] = [tempDir(), tempDir()];
	for (const folder of [".claude-plugin", "plugin"])
		cpSync(join(ROOT, folder), join(marketplace, folder), { recursive: true });
	const options = { url: sim.url, env: { HOME, ...env } };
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
