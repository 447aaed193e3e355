// npm run bench -- team [--people 100] [--requests 10000000] [--history FOLDER]
import assert from "node:assert/strict";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readSessions } from "@fanmeter/stream-parser/export";
import { fanmeter, home, node, peakMb, root } from "../meter/harness.js";
import { writeTeam } from "./exports.js";

const { values } = parseArgs({
	options: {
		people: { type: "string", default: "100" },
		requests: { type: "string", default: "10000000" },
		history: { type: "string", default: join(root, "apps/bench-cli/dist/example-history") },
	},
});
const [people, history] = [Number(values.people), resolve(process.env.INIT_CWD ?? "", values.history)];
const [seed, team] = [join(home, "seed.jsonl"), join(home, "team")];

function sizeOf(folder: string): number {
	const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => statSync(join(folder, name)));
	return files.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

try {
	const { seconds } = node([fanmeter, "export", history, "--out", seed, "--no-cache"]);
	const share = (100 * statSync(seed).size) / sizeOf(history);
	console.log(
		`An export of ${(sizeOf(history) / 1e6).toFixed(0)} MB took ${seconds.toFixed(1)} s, and is ${share.toFixed(2)}% of it. The target is under 1% of a real one.`,
	);

	const { requests, sessions } = writeTeam(team, [...readSessions(seed, [])], people, Number(values.requests) / people);
	console.log(
		`${people} exports hold ${requests} requests in ${sessions} sessions, in ${(sizeOf(team) / 1e6).toFixed(0)} MB.\n`,
	);
	console.log("| Command | Time | Peak memory | Target |\n| --- | --- | --- | --- |");
	for (const [args, target] of [
		[["advise"], "60 s and 1,000 MB"],
		[["advise", "--user", "person-1"], ""],
		[["meter", "--by", "user"], ""],
	] as const) {
		const start = performance.now();
		const peak = peakMb([fanmeter, ...args, team], home);
		console.log(
			`| \`${args.join(" ")}\` | ${((performance.now() - start) / 1000).toFixed(1)} s | ${peak} | ${target} |`,
		);
	}
	const { totals, by_user } = JSON.parse(node([fanmeter, "meter", team, "--json"]).stdout);
	assert.deepEqual([totals.messages, Object.keys(by_user).length], [requests, people]);
} finally {
	rmSync(home, { recursive: true, force: true });
}
