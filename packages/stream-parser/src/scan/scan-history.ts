import type { Ledger } from "@fanmeter/events";
import type { Input, ScannedFile } from "./gather.js";
import { type History, linkGroup, type OpenHistory, openHistory, type ReadOptions } from "./history.js";
import type { IndexOptions, SummarySlot } from "./scan-index.js";

export interface ScanOptions<Summary> extends ReadOptions {
	/** Gets the ledger of each group of files that shares nothing with the others. With an index, return plain data. */
	summarise: (ledger: Ledger) => Summary;
	/** Keeps summaries too, so that only groups that changed are summarised again. */
	index?: IndexOptions & SummarySlot;
}

/** Summarises the usage in any number of transcripts, streams and event files. It is made for gigabytes. */
export async function scanHistory<Summary>(
	inputs: Input[],
	options: ScanOptions<Summary>,
): Promise<History & { summaries: Summary[] }> {
	const { summarise, index: slot } = options;
	const open = await openHistory(inputs, options, false);
	const { history, groups, eventGroups, index } = open;
	const summaries: Summary[] = [];
	for (const group of groups) {
		const paths = group.map(({ path }) => path);
		const place = slot && index?.openSummary<Summary>(paths, slot, listRepositories(group, open));
		if (place?.kept) {
			summaries.push(place.kept.summary);
			continue;
		}
		const { ledger, warnings } = await linkGroup(group, open);
		const summary = summarise(ledger);
		summaries.push(summary);
		history.warnings.push(...warnings);
		// A warning must be given each time, and what it tells of may pass.
		if (warnings.length === 0) place?.keep(summary);
	}
	index?.save();
	return {
		...history,
		summaries: [...summaries, ...eventGroups.map((runs) => summarise(runs.map(({ session }) => session)))],
	};
}

/** They are found outside the history's files, and may change while those do not. */
function listRepositories(group: ScannedFile[], { findRepository }: OpenHistory): string {
	let names = "";
	for (const { outline } of group) {
		for (const { project } of outline.sessions) names += (project && findRepository(project)) ?? "";
	}
	return names;
}
