import type { Ledger } from "@fanmeter/events";
import { linkSessions } from "../link/link-sessions.js";
import type { FoundFile } from "./find-files.js";
import { gather, type Input } from "./gather.js";
import { independentGroups } from "./groups.js";
import { eventRunsOf, type History, historyOf } from "./history.js";
import { digestBytes, type Outcome } from "./read-file.js";
import { type IndexOptions, ScanIndex } from "./scan-index.js";
import { skimFiles } from "./skim-files.js";
import { unreadable } from "./warnings.js";

export interface ScanOptions<Summary> {
	/** Gets the ledger of each group of files that shares nothing with the others. With an index, return plain data. */
	summarise: (ledger: Ledger) => Summary;
	/** Keeps summaries, so that only groups that changed are read again. Without it, nothing is kept. */
	index?: IndexOptions;
	/** For a bundled program: where its copy of `@fanmeter/stream-parser/worker` lies. */
	workerUrl?: URL;
}

/** Summarises the usage in any number of transcripts, streams and event files. It is made for gigabytes. */
export async function scanHistory<Summary>(
	inputs: Input[],
	options: ScanOptions<Summary>,
): Promise<History & { summaries: Summary[] }> {
	const { summarise, workerUrl } = options;
	const index = options.index && new ScanIndex<Summary>(options.index);
	const skipped = new Map<string, FoundFile>();
	const { sources, warnings } = await gather(inputs, {
		bytes: (source) => digestBytes(source, null),
		async files(files) {
			const outlines = files.map((file) => index?.outlineOf(file));
			const read = await skimFiles(
				files.filter((_, position) => !outlines[position]),
				workerUrl,
			);
			return files.map((file, position) => {
				const outline = outlines[position];
				if (outline) skipped.set(file.path, file);
				return outline ? { outline } : (read.get(file.path) as Outcome);
			});
		},
	});

	const groups = independentGroups(sources).map((group) => ({ group, kept: index?.summaryOf(group) }));
	const unread = groups.flatMap(({ group, kept }) =>
		kept ? [] : group.flatMap(({ path }) => skipped.get(path) ?? []),
	);
	const read = await skimFiles(unread, workerUrl);
	const summaries = groups.map(({ group, kept }) => {
		if (kept) return kept.value;
		const problems = group.flatMap(({ path }) =>
			read.get(path)?.problem ? unreadable(path, read.get(path)?.problem ?? "") : [],
		);
		const whole = group.map((source) => ({ ...source, digest: source.digest ?? read.get(source.path)?.digest }));
		const summary = summarise(linkSessions(whole.flatMap(({ digest }) => digest ?? [])).ledger);
		if (problems.length === 0) index?.keep(whole, summary);
		warnings.push(...problems);
		return summary;
	});
	index?.save();
	const runs = await eventRunsOf(sources, warnings);
	return { ...historyOf(sources, warnings), summaries: [...summaries, ...runs.map(({ ledger }) => summarise(ledger))] };
}
