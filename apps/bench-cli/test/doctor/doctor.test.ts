import { obedient } from "@fanmeter/samples/obedient";
import { startSimulator } from "@fanmeter/simulator";
import { expect, onTestFinished, test } from "vitest";
import { fanmeter } from "../cli.js";

const KEY = "sk-0123456789abcdef";

async function doctor(flags, key = KEY) {
	const sim = await startSimulator({ policy: obedient, speed: Infinity, apiKey: KEY });
	onTestFinished(() => sim.close());
	const env = { ANTHROPIC_BASE_URL: sim.url, ANTHROPIC_API_KEY: key };
	const ended = await fanmeter(["doctor", "--model", "claude-sonnet-5-6", ...flags], { env, input: "y\n" });
	return { ...ended, requests: sim.totals().requests };
}

test("it shows its estimate, and sends nothing without a yes", async () => {
	const { exitCode, stderr, requests } = await doctor([]);
	expect([exitCode, requests]).toEqual([2, 0]);
	expect(stderr).toMatch(/about \$0\.0\d+\..*Add --yes/s);
});

test("a working endpoint passes, in no more calls than were announced", async () => {
	const { exitCode, stdout, stderr, requests } = await doctor(["--yes", "--json"]);
	expect([exitCode, JSON.parse(stdout).ok]).toEqual([0, true]);
	expect(requests).toBeLessThanOrEqual(Number(/about (\d+) small/.exec(stderr)[1]));
});

test("a wrong key exits 1 with its remedy, and is not printed", async () => {
	const { exitCode, stdout } = await doctor(["--yes"], "sk-wrong-0123456789");
	expect(exitCode).toBe(1);
	expect(stdout).toMatch(/FAILED answer: .*401.*What to do.*Check the API key/s);
	expect(stdout).not.toContain("sk-wrong");
});
