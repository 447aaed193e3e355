import assert from "node:assert/strict";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fanmeter, home, inTurns, node, peakMb, removeIndex, report } from "../meter/harness.js";
import { writeHistory } from "../meter/history.js";

const ROUNDS = 5;
const history = join(home, "history");
const run = (...args: string[]): ReturnType<typeof node> => node([fanmeter, ...args], history);

try {
	const { transcript } = writeHistory(history, 1e9);
	let grown = 0;
	const afterGrowth = (command: string) => (): number => {
		const message = { id: `msg_grown_${grown++}`, model: "claude-opus-4-6", usage: { output_tokens: 5 } };
		appendFileSync(transcript, `${JSON.stringify({ type: "assistant", message, timestamp: new Date() })}\n`);
		return run(command).seconds;
	};
	const times = inTurns(ROUNDS, {
		meterCold: () => run("meter", "--no-cache").seconds,
		cold: () => run("advise", "--no-cache").seconds,
		meterWarm: afterGrowth("meter"),
		warm: afterGrowth("advise"),
	});

	const [warm, cold] = [[], ["--no-cache"]].map((flags) => JSON.parse(run("advise", "--json", ...flags).stdout));
	const { cost_usd, ...counts } = JSON.parse(run("meter", "--json").stdout).totals;
	assert.deepEqual(warm, cold);
	assert.deepEqual({ ...cold.totals, ...counts }, cold.totals);
	assert(Math.abs(cold.replays.as_run - cost_usd) < 1e-4);

	const { delegations, cannot_say } = cold.delegating.overall;
	console.log(`1 GB holds ${counts.messages} requests and ${delegations - cannot_say} delegations to replay.`);
	console.log("The report has the meter's totals, and is the same from the index as without it.\n");
	console.log("| Command | Time | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |");
	report("`advise --no-cache`", times.cold, "`meter`", times.meterCold, 2);
	report("`advise` after one file grew", times.warm, "`meter`", times.meterWarm, 2);
	removeIndex();
	const peaks = [["--no-cache"], [], [], ["--json"]].map((flags) => peakMb([fanmeter, "advise", ...flags], history));
	console.log(`\nPeak memory with no index, writing one, warm, and warm with --json: ${peaks.join(", ")}.`);
	console.log("The target is under 250 MB.");
} finally {
	rmSync(home, { recursive: true, force: true });
}
