import { deserialize } from "node:v8";
import type { Ledger } from "@fanmeter/events";
import { hashAll } from "../digest/outline.js";
import { readBlob } from "./blobs.js";
import type { MergeGroup } from "./exports.js";
import type { Input, ScannedUnit } from "./gather.js";
import { listReadable } from "./gather.js";
import { sortIntoGroups } from "./groups.js";
import { type History, listUnitSessions, openHistory, type ReadOptions, type Scan, withScan } from "./history.js";
import type { SummaryPlace } from "./scan-index.js";
import type { Finished, Summary, Task } from "./tasks.js";

export interface ScanOptions<Value> extends ReadOptions {
	/**
	 * Gets the ledger of each group of files that shares nothing with the others. It may also be tried on a part of a
	 * group, so it must have no other effect. With an index's `key` or a `recipe`, it must return plain data.
	 */
	summarise: (ledger: Ledger) => Value;
	/** All else that a summary rests on of a project's checkout. The index's summary stands only while this does. */
	describeCheckout?: (folder: string) => string | null;
	/** Gets the summaries in place of the result, all of a person's at once, so that a team's need not fit in memory. */
	take?: (summaries: Value[], history: History) => void;
}

/** Summarises the usage in any number of transcripts, streams and event files. It is made for gigabytes. */
export function scanHistory<Value>(
	inputs: Input[],
	options: ScanOptions<Value>,
): Promise<History & { summaries: Value[] }> {
	return withScan(inputs, options, async (scan) => {
		const { history, groups, eventGroups, merges } = await openHistory(inputs, options, scan, false);
		const ofEvents = eventGroups.map((runs) => options.summarise(runs.map(({ session }) => session)));
		const kept: Value[][] = [];
		const { take = (values) => void kept.push(values) } = options;
		let handOver: (() => void) | undefined;
		for (const [turn, own] of sortByPerson(merges).entries()) {
			const live = turn === 0 ? groups.map((group) => planGroup(group, scan, options.describeCheckout)) : [];
			const jobs = [...live, ...own.map((merge) => planMerge(merge, scan))];
			const open = jobs.filter(({ summary }) => !summary);
			const collect = (position: number, { summary }: Finished): void => {
				const job = open[position] as Job;
				job.summary = summary && keepSummary(summary, job.place);
			};
			await scan.threads.run(
				open.map(({ makeTask }) => makeTask()),
				collect,
				handOver,
			);
			for (const { summary } of jobs) history.warnings.push(...(summary?.warnings ?? []));
			const values = jobs.map(({ summary }) => summary?.value as Value);
			handOver = () => take(turn === 0 ? values.concat(ofEvents) : values, history);
		}
		handOver?.();
		return { ...history, summaries: kept.flat() as Value[] };
	});
}

type DescribeCheckout = ScanOptions<unknown>["describeCheckout"];

/** A group to summarise, unless its `summary` is at hand. */
interface Job {
	place: SummaryPlace | undefined;
	summary: Summary | undefined;
	makeTask(): Task;
}

function planGroup(group: ScannedUnit[], scan: Scan, describe: DescribeCheckout): Job {
	const place = scan.index?.openSummary(group, listRepositories(group, scan, describe));
	return { place, summary: findSummary(group, place), makeTask: () => ({ group: group.map(listReadable) }) };
}

/** The index keeps the user's own old sessions, which every command reads. A team's would make it as large as their exports. */
function planMerge({ units, runs, entries, users }: MergeGroup, { index }: Scan): Job {
	const [first] = entries;
	const isOwn = first && units.length + runs.length === 0 && users.join() === "" && !entries.some(({ piped }) => piped);
	const signatures = entries.map(({ checksum }) => checksum).join();
	const place = isOwn ? index?.openGroup(`${first.path}\0${first.key}`, first.path, signatures) : undefined;
	const merge = { entries, sessions: runs.map(({ session }) => session), isIndexed: place !== undefined };
	return { place, summary: findSummary([], place), makeTask: () => ({ group: units.map(listReadable), merge }) };
}

/** Parts that share no person. The first is that of the sessions that carry no name, and may be empty. */
function sortByPerson(merges: MergeGroup[]): MergeGroup[][] {
	const nameless = { merges: [], keys: hashAll([""]) };
	const members = merges.map((merge) => ({ merges: [merge], keys: hashAll(merge.users) }));
	const parts = sortIntoGroups([nameless, ...members]);
	parts.sort((a, b) => Number(b[0] === nameless) - Number(a[0] === nameless));
	return parts.map((part) => part.flatMap(({ merges }) => merges));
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
function listRepositories(group: ScannedUnit[], { tools }: Scan, describe: DescribeCheckout): string {
	return group
		.flatMap(listUnitSessions)
		.flatMap(({ project }) => {
			const repository = project && tools.findRepository(project);
			return project ? [repository, describe?.(repository ?? project)] : [];
		})
		.join("");
}
