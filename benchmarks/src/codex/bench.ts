import { rmSync } from "node:fs";
import { join } from "node:path";
import { ccusageCli, fanmeter, home, inTurns, meter, node, peakMb, report } from "../meter/harness.js";
import { writeCodexHistory } from "./history.js";

const ROUNDS = 5;
const ccusage = [ccusageCli, ..."codex session --json --offline".split(" ")];
const flags = ["--source=codex", "--no-cache"];

try {
	const history = join(home, "codex");
	const truth = writeCodexHistory(history, 1e9);
	const scans = inTurns(ROUNDS, {
		peer: () => node(ccusage, history).seconds,
		cold: () => meter(history, truth, ...flags),
	});

	const sum = (field: "messages" | "output_tokens") => [...truth.values()].reduce((all, one) => all + one[field], 0);
	const theirOutput = JSON.parse(node(ccusage, history).stdout).totals.outputTokens;
	console.log(`1 GB holds ${sum("messages")} requests. Every scan gave the true totals for each agent type.`);
	console.log(`Of ${sum("output_tokens")} output tokens, ccusage counted ${theirOutput}.\n`);
	console.log("| Command | Time | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |");
	report("`meter --no-cache`, 1 GB of Codex", scans.cold, "ccusage", scans.peer, 0.6);
	const [ours, theirs] = [peakMb([fanmeter, "meter", "--json", ...flags], history), peakMb(ccusage, history)];
	console.log(`\nPeak memory: ${ours}, and ccusage ${theirs}.`);
} finally {
	rmSync(home, { recursive: true, force: true });
}
