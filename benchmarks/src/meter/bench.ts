import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ccusageSessions, fanmeter, home, inTurns, meter, node, peakMb, removeIndex, report, root } from "./harness.js";
import { type Totals, type Truth, writeHistory } from "./history.js";

const ROUNDS = 5;
const START_ROUNDS = 21;
const small = join(root, "packages/stream-parser/test/data/captures/2.1.358/inline/projects");

function grow(transcript: string, truth: Truth): void {
	const main = truth.get("main") as Totals;
	const message = {
		id: `msg_grown_${main.messages++}`,
		model: "claude-opus-4-6",
		stop_reason: "end_turn",
		usage: { output_tokens: 5 },
	};
	main.output_tokens += 5;
	appendFileSync(transcript, `${JSON.stringify({ type: "assistant", message, timestamp: new Date() })}\n`);
}

try {
	const [large, tenth] = [join(home, "large"), join(home, "tenth")];
	const { truth, transcript } = writeHistory(large, 1e9);
	const tenthTruth = writeHistory(tenth, 1e8).truth;
	const scans = inTurns(ROUNDS, {
		peer: () => node(ccusageSessions, large).seconds,
		cold: () => meter(large, truth, "--no-cache"),
		tenth: () => meter(tenth, tenthTruth, "--no-cache"),
		first: () => {
			removeIndex();
			return meter(large, truth);
		},
		warm: () => {
			grow(transcript, truth);
			return meter(large, truth);
		},
	});
	const starts = inTurns(START_ROUNDS, {
		bare: () => node(["-e", "0"]).seconds,
		help: () => node([fanmeter, "--help"]).seconds,
		small: () => node([fanmeter, "meter", small]).seconds,
	});

	const requests = [...truth.values()].reduce((sum, { messages }) => sum + messages, 0);
	console.log(`1 GB holds ${requests} requests. Every scan gave the true totals for each agent type.\n`);
	console.log("| Command | Time | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |");
	report("`meter --no-cache`, 1 GB", scans.cold, "ccusage", scans.peer, 0.6);
	report("`meter`, writing the index", scans.first, "ccusage", scans.peer, 0.6);
	report("`meter` after one file grew", scans.warm, "ccusage", scans.peer, 0.15);
	report("`meter --no-cache`, 1 GB", scans.cold, "100 MB", scans.tenth, 10);
	report("`--help`", starts.help, "bare `node`", starts.bare, 3);
	report("`meter`, one small transcript", starts.small, "bare `node`", starts.bare, 6);
	removeIndex();
	const peaks = [["--no-cache"], [], []].map((flags) => peakMb([fanmeter, "meter", "--json", ...flags], large));
	console.log(`\nPeak memory with no index (target: 150 MB), writing one, and with one: ${peaks.join(", ")}.`);
	console.log(`ccusage takes ${peakMb(ccusageSessions, large)}.`);
} finally {
	rmSync(home, { recursive: true, force: true });
}
