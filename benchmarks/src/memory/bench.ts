import { rmSync } from "node:fs";
import { join } from "node:path";
import { fanmeter, home, peakMb } from "../meter/harness.js";
import { writeHistory } from "../meter/history.js";

/** A command that held the history's text could not finish in this heap. */
const SMALL_HEAP = "--max-old-space-size=160";

try {
	const history = join(home, "history");
	writeHistory(history, 1e9);
	console.log("| On 1 GB | Peak memory | With the heap held to 160 MB |\n| --- | --- | --- |");
	for (const command of ["trace", "floor", "pack"]) {
		const args = [fanmeter, command, "--json", "--no-cache", history];
		console.log(`| \`${command} --json\` | ${peakMb(args, history)} | ${peakMb([SMALL_HEAP, ...args], history)} |`);
	}
} finally {
	rmSync(home, { recursive: true, force: true });
}
