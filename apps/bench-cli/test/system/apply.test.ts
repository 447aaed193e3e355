import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createPricer } from "@fanmeter/metering";
import { startSimulator } from "@fanmeter/simulator";
import { expect, test } from "vitest";
import { fanmeter, tempDir } from "../cli.js";
import { runClaude } from "./claude.js";

const MODEL = "claude-opus-5-6";

test("real Claude Code goes through a session, advise, apply, a second session, the realised saving and --undo", async () => {
	const [home, cwd] = [tempDir(), tempDir()];
	const settings = join(home, ".claude/settings.json");
	const own = '{\n\t"promptCacheTtl": "1h",\n\t"cleanupPeriodDays": 90\n}\n';
	mkdirSync(join(home, ".claude"));
	writeFileSync(settings, own);
	writeFileSync(join(cwd, "notes.txt"), "A note.\n");
	const run = (...args) => fanmeter(args, { cwd, env: { HOME: home } });
	const advise = async () => JSON.parse((await run("advise", "--json")).stdout);

	/** The same work each time, and what the simulator billed for it. */
	async function work() {
		let left = 24;
		const toolCalls = [{ name: "Read", input: { file_path: "notes.txt" } }];
		const policy = () => (left-- > 0 ? { text: "word ".repeat(3000), toolCalls } : { text: "Done." });
		const simulator = await startSimulator({ speed: Infinity, policy });
		await runClaude(["Go.", "--model", MODEL], { url: simulator.url, home, cwd }).finally(simulator.close);
		const pricer = createPricer();
		return simulator.ledger().reduce((usd, { usage }) => usd + pricer.costOf({ model: MODEL, time: null, usage }), 0);
	}

	const before = await work();
	const [advice] = (await advise()).advice;
	expect(advice).toMatchObject({ code: "cache-lifetime", basis: "replay", change: { lifetime: "5m" } });
	expect(readFileSync(settings, "utf8")).toBe(own);

	expect(await run("apply", "--item", "1", "--yes")).toMatchObject({ exitCode: 0 });
	expect(await advise()).toMatchObject({ advice: [], applied: [{ too_early: true, realised_usd: null }] });

	const saved = before - (await work());
	const near = expect.toSatisfy((usd) => Math.abs(usd / saved - 1) < 0.01);
	expect([advice.saves_usd, (await advise()).applied]).toMatchObject([
		near,
		[{ sessions: 1, predicted_usd: near, realised_usd: near, mechanism: { before: 0, after: 1, moved: true } }],
	]);
	expect((await run("advise")).stdout).toMatch(
		/Did it work\?\s+- Keep the main thread's cache for 5 minutes, applied on \S+ it saved/,
	);

	writeFileSync(settings, readFileSync(settings, "utf8").replace("90", "60"));
	expect(await run("apply", "--undo", "--yes")).toMatchObject({ exitCode: 0 });
	expect(readFileSync(settings, "utf8")).toBe(own.replace("90", "60"));
	expect((await advise()).applied).toEqual([]);
});
