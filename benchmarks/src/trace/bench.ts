import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fanmeter, home, peakMb, removeIndex } from "../meter/harness.js";
import { writeHistory } from "../meter/history.js";

const TARGET_SECONDS_PER_GB = 8;
const FORMATS = [
	"table",
	"csv",
	"json",
	"events",
	"html",
	"html --detail",
	"otlp",
	"otlp --detail",
	"perfetto",
	"perfetto --detail",
];
const [gigabytes = 1] = process.argv.slice(2).map(Number);

assert(existsSync("/usr/bin/time"), "This benchmark needs GNU time.");

try {
	const history = join(home, "history");
	const { bytes } = writeHistory(history, gigabytes * 1e9);
	console.log(`A made-up history of ${Math.round(bytes / 1e6)} MB, with no index. The output is thrown away.\n`);
	console.log("| `trace --format` | Seconds a GB | Peak memory | Target |\n| --- | ---: | ---: | --- |");
	for (const format of FORMATS) {
		removeIndex();
		const start = performance.now();
		const memory = peakMb([fanmeter, "trace", history, "--format", ...format.split(" ")], history);
		const rate = (performance.now() - start) / 1000 / (bytes / 1e9);
		const verdict = `${TARGET_SECONDS_PER_GB} s: ${rate <= TARGET_SECONDS_PER_GB ? "met" : "MISSED"}`;
		console.log(`| \`${format}\` | ${rate.toFixed(1)} | ${memory} | ${verdict} |`);
	}
} finally {
	rmSync(home, { recursive: true, force: true });
}
