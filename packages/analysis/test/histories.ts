import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createPricer } from "@fanmeter/metering";
import { listSpans, toOtlp } from "@fanmeter/metering/spans";
import { folderOf } from "@fanmeter/samples/transcripts";
import { forEachRun } from "../src/node.js";

export { CAPTURES, capture, rowsOf } from "@fanmeter/samples/captures";
export { folderOf, prompt, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";

/** Dollars are summed in different orders, so they are compared to a billionth. */
export const rounded = (value) =>
	JSON.parse(
		JSON.stringify(value, (_, item) => (typeof item === "number" ? Math.round(item * 1e9 + 0.25) / 1e9 : item)),
	);

export async function saveAsEvents(paths) {
	const [file, lines] = [join(folderOf(), "events.jsonl"), []];
	await forEachRun(paths, {}, ({ events }) => void lines.push(...events.map((event) => JSON.stringify(event))));
	writeFileSync(file, lines.join("\n"));
	return file;
}

export async function saveAsSpans(paths) {
	const [file, spans] = [join(folderOf(), "traces.json"), []];
	await forEachRun(paths, {}, ({ tree }) => void spans.push(...listSpans(tree, createPricer())));
	writeFileSync(file, JSON.stringify(toOtlp(spans)));
	return file;
}
