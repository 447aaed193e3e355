// Takes the folders of any real histories, and measures on copies of each as well.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { writeCodexHistory } from "../codex/history.js";
import { copyHistory } from "./copies.js";
import { ccusageCli, fanmeter, home, inTurns, meter, node, peakMb, removeIndex, report } from "./harness.js";
import { type Truth, writeHistory } from "./history.js";

const ROUNDS = 3;
const GIGABYTE = 1e9;
const history = join(home, "history");
const run = (...args: string[]): ReturnType<typeof node> => node([fanmeter, ...args], history);

function measure(name: string, truth?: Truth): void {
	const client = existsSync(join(history, "projects")) ? "claude session --mode calculate" : "codex session";
	const peer = [ccusageCli, ...client.split(" "), "--json", "--offline"];
	const files = readdirSync(history, { recursive: true, encoding: "utf8" })
		.filter((file) => file.endsWith(".jsonl"))
		.map((file) => join(history, file));
	const timeMeter = (): number => (truth ? meter(history, truth) : run("meter", "--json").seconds);
	const first = (command: () => number) => (): number => {
		removeIndex();
		return command();
	};
	const afterGrowth = (command: () => number) => (): number => {
		appendFileSync(files[0] as string, "\n");
		return command();
	};
	const firsts = inTurns(ROUNDS, {
		peer: () => node(peer, history).seconds,
		meter: first(timeMeter),
		advise: first(() => run("advise").seconds),
	});
	const later = inTurns(ROUNDS, {
		meter: afterGrowth(timeMeter),
		advise: afterGrowth(() => run("advise").seconds),
		floor: afterGrowth(() => run("floor").seconds),
		pack: afterGrowth(() => run("pack").seconds),
		named: afterGrowth(() => run("meter", "--json", ...files).seconds),
	});
	const [warm, cold] = [[], ["--no-cache"]].map((flags) => JSON.parse(run("advise", "--json", ...flags).stdout));
	assert.deepEqual(warm, cold);

	console.log(`\n### ${name}: ${cold.totals.messages} requests in ${files.length} files\n`);
	console.log("| Command | Time | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |");
	report("First `meter`", firsts.meter, "ccusage", firsts.peer, 0.5);
	report("First `advise`", firsts.advise, "ccusage", firsts.peer, 0.8);
	report("`meter` after one file grew", later.meter, "ccusage", firsts.peer, 0.12);
	report("`floor`, with an index", later.floor, "`advise`", later.advise, 1.5);
	report("`pack`, with an index", later.pack, "`advise`", later.advise, 1.5);
	report("`meter`, naming each file", later.named, "their folder", later.meter, 2);
	const peaks = ["meter", "advise"].map((command) => {
		removeIndex();
		return peakMb([fanmeter, command], history);
	});
	console.log(`\nPeak memory of a first \`meter\` and \`advise\`: ${peaks.join(" and ")} (targets: 150 and 200 MB).`);
	console.log(`ccusage takes ${peakMb(peer, history)}.`);
	rmSync(history, { recursive: true });
}

try {
	measure("Made-up Claude Code", writeHistory(history, GIGABYTE).truth);
	measure("Made-up Codex", writeCodexHistory(history, GIGABYTE));
	for (const folder of process.argv.slice(2)) {
		copyHistory(resolve(process.env.INIT_CWD ?? "", folder), history, GIGABYTE);
		measure(`Copies of ${basename(folder)}`);
	}
	console.log(
		"\nOn the made-up histories, each `meter` gave the true totals. Each `advise` was the same with no index.",
	);
} finally {
	rmSync(home, { recursive: true, force: true });
}
