import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ccusageCli, home, inTurns, meter, node, removeIndex, report } from "../meter/harness.js";
import { writeOpenCodeHistory } from "./history.js";

const ROUNDS = 5;
const ccusage = [ccusageCli, ..."opencode session --json --offline".split(" ")];

try {
	const path = join(home, ".local/share/opencode/opencode.db");
	const history = writeOpenCodeHistory(path, 300e6);
	const scan = (): number => meter(home, history.truth, "--source=opencode");
	const times = inTurns(ROUNDS, {
		peer: () => node(ccusage).seconds,
		first: () => {
			removeIndex();
			return scan();
		},
		changed: () => {
			history.addReply();
			return scan();
		},
	});
	history.close();
	const requests = [...history.truth.values()].reduce((sum, { messages }) => sum + messages, 0);
	console.log(
		`${Math.round(statSync(path).size / 1e6)} MB hold ${requests} requests. Every scan gave the true totals.\n`,
	);
	console.log("| Command | Time | Against | Ratio | Target |\n| --- | --- | --- | --- | --- |");
	report("A first `meter` of OpenCode", times.first, "ccusage", times.peer, 1);
	report(
		"After one more reply",
		times.changed,
		"the target",
		times.changed.map(() => 0.2),
		1,
	);
} finally {
	rmSync(home, { recursive: true, force: true });
}
