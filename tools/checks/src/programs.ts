import assert from "node:assert/strict";
import { join } from "node:path";
import { execa } from "execa";
import { asUser, REPOSITORY } from "./project.js";

/** Each takes a library that is loaded only for it. SQLite's is native code, and outside the bundle. */
const STORED_HISTORIES = ["clients/opencode/1.19.5/nested/data/opencode.db", "codex-inline.jsonl.zst"];

/** Runs an experiment, then feeds its output to the commands whose workers and assets a bundle could lose. */
export async function tryCli(project: string): Promise<void> {
	const fanmeter = async (...args: string[]): Promise<string> =>
		(await execa(process.execPath, [join(project, "node_modules/.bin/fanmeter"), ...args], asUser(project))).stdout;

	const report = JSON.parse(
		await fanmeter("run", "--sim", "--sim-speed=100", "--units=2", "--rounds=1", "--out=out", "--json"),
	);
	assert.equal(report.simulated, true);
	assert.ok(report.comparisons.length > 0, "the run compared nothing");
	assert.match(await fanmeter("report", "out", "--format=html"), /<svg/);
	assert.ok(
		JSON.parse(await fanmeter("meter", "out/raw", "--json")).totals.cost_usd > 0,
		"the run's output was not priced",
	);
	for (const name of STORED_HISTORIES) {
		const { totals } = JSON.parse(await fanmeter("meter", join(REPOSITORY, "tools/samples/data", name), "--json"));
		assert.ok(totals.cost_usd > 0, `${name} was not read`);
	}
}

export async function tryServer(project: string): Promise<void> {
	const options = asUser(project);
	const server = execa(
		process.execPath,
		[join(project, "node_modules/.bin/fanmeter-server"), "--port=0", "--data=data"],
		{
			...options,
			env: { ...options.env, FANMETER_SIM_SPEED: "100" },
			all: true,
			reject: false,
		},
	);
	try {
		for await (const line of server.iterable({ from: "all" })) {
			const [, origin, token] = /(http:\S+)\/#token=(\S+)/.exec(line) ?? [];
			if (!origin || !token) continue;
			await chat(origin, decodeURIComponent(token));
			server.kill();
			return;
		}
		assert.fail(`fanmeter-server printed no sign-in link:\n${(await server).all}`);
	} catch (error) {
		server.kill();
		throw error;
	}
}

async function chat(origin: string, token: string): Promise<void> {
	const script = /<script[^>]+src="([^"]+)"/.exec(await (await fetch(origin)).text())?.[1];
	assert.ok(script && (await fetch(new URL(script, origin))).ok, "the page's script is missing");
	const response = await fetch(`${origin}/v1/chat/completions`, {
		method: "POST",
		headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
		body: JSON.stringify({ model: "fanmeter", messages: [{ role: "user", content: "- one\n- two" }] }),
	});
	assert.equal(response.status, 200, await response.text());
}
