import assert from "node:assert/strict";
import { appendFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { formatUsd } from "@fanmeter/metering/figures";
import { fanmeter, home, inTurns, node, report } from "../meter/harness.js";
import { writeHistory } from "../meter/history.js";

const ROUNDS = 41;
/** With its subagents, a session of this many turns has 50 MB. */
const TURNS = 4500;

try {
	const { transcript, bytes } = writeHistory(home, 1, TURNS);
	const input = JSON.stringify({ transcript_path: transcript });
	let [turn, line] = [0, ""];
	const afterTurn = (file: string): Record<"bare" | "statusline", number[]> =>
		inTurns(ROUNDS, {
			bare: () => node(["-e", "0"]).seconds,
			statusline: () => {
				const usage = { input_tokens: 3, cache_read_input_tokens: 90_000, output_tokens: 500 };
				const id = `msg_grown_${turn++}_`;
				const message = { id, model: "claude-opus-4-6", content: [], stop_reason: "end_turn", usage };
				const row = { type: "assistant", message, sessionId: basename(transcript, ".jsonl"), timestamp: new Date() };
				appendFileSync(file, `${JSON.stringify(row)}\n`);
				const { seconds, stdout } = node([fanmeter, "statusline"], home, input);
				line = stdout;
				return seconds;
			},
		});
	const subagent = afterTurn(join(dirname(transcript), basename(transcript, ".jsonl"), "subagents/agent-grown.jsonl"));
	const main = afterTurn(transcript);
	const { totals } = JSON.parse(node([fanmeter, "meter", transcript, "--json", "--no-cache"]).stdout);
	assert.equal(line.split(" · ")[0], formatUsd(totals.cost_usd));
	console.log(
		`A session of ${Math.round(bytes / 1e6)} MB and ${totals.messages} requests. The last line's cost is that of a scan with no index.\n`,
	);
	console.log("| Command | Time | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |");
	report("`statusline` after a turn", main.statusline, "bare `node`", main.bare, 3);
	report("After a subagent's turn", subagent.statusline, "bare `node`", subagent.bare, 3);
} finally {
	rmSync(home, { recursive: true, force: true });
}
