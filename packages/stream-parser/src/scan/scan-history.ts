import { deserialize } from "node:v8";
import type { Ledger } from "@fanmeter/events";
import { readBlob } from "./blobs.js";
import type { Input, ScannedUnit } from "./gather.js";
import { listReadable } from "./gather.js";
import { type History, listUnitSessions, openHistory, type ReadOptions, type Scan, withScan } from "./history.js";
import type { SummaryPlace } from "./scan-index.js";
import type { Summary } from "./tasks.js";

export interface ScanOptions<Value> extends ReadOptions {
	/**
	 * Gets the ledger of each group of files that shares nothing with the others. It may also be tried on a part of a
	 * group, so it must have no other effect. With an index's `key` or a `recipe`, it must return plain data.
	 */
	summarise: (ledger: Ledger) => Value;
}

/** Summarises the usage in any number of transcripts, streams and event files. It is made for gigabytes. */
export function scanHistory<Value>(
	inputs: Input[],
	options: ScanOptions<Value>,
): Promise<History & { summaries: Value[] }> {
	return withScan(inputs, options, async (scan) => {
		const { history, groups, eventGroups, merges } = await openHistory(inputs, options, scan, false);
		const places = groups.map((group) => scan.index?.openSummary(group, listRepositories(group, scan)));
		const summaries = groups.map((group, at) => findSummary(group, places[at]));
		const missing = groups.flatMap((group, at) => (summaries[at] ? [] : { group: group.map(listReadable), at }));
		const merging = merges.map(({ units, runs, entries }, at) => {
			const merge = { entries, sessions: runs.map(({ session }) => session) };
			return { group: units.map(listReadable), merge, at: groups.length + at };
		});
		const tasks = [...missing, ...merging];
		await scan.threads.run(tasks, (position, { summary }) => {
			const at = tasks[position]?.at as number;
			summaries[at] = summary && keepSummary(summary, places[at]);
		});
		for (const summary of summaries) history.warnings.push(...(summary?.warnings ?? []));
		const ofEvents = eventGroups.map((runs) => options.summarise(runs.map(({ session }) => session)));
		return { ...history, summaries: [...summaries.map((summary) => summary?.value as Value), ...ofEvents] };
	});
}

function findSummary(group: ScannedUnit[], place: SummaryPlace | undefined): Summary | undefined {
	const fresh = group.length === 1 ? group[0]?.summary : undefined;
	if (fresh) return keepSummary(fresh, place);
	const bytes = readBlob(place?.kept);
	return bytes && { value: deserialize(bytes), warnings: [] };
}

function keepSummary(summary: Summary, place: SummaryPlace | undefined): Summary {
	const { bytes, warnings } = summary;
	// A warning must be given each time, and what it tells of may pass.
	if (bytes && warnings.length === 0) place?.keep(bytes);
	summary.bytes = undefined;
	return { value: summary.value ?? (bytes && deserialize(bytes)), warnings };
}

/** They are found outside the history's files, and may change while those do not. */
function listRepositories(group: ScannedUnit[], { tools }: Scan): string {
	return group
		.flatMap(listUnitSessions)
		.map(({ project }) => (project && tools.findRepository(project)) ?? "")
		.join("");
}
