import { basename, dirname } from "node:path";
import { crc32 } from "node:zlib";
import { type History, type Input, scanHistory } from "@fanmeter/stream-parser/node";
import { type LoggedCosts, readLoggedCosts } from "./logged-costs.js";
import type { HistoryOptions } from "./options.js";
import { prepareSummaries, type SummaryName, type SummaryOf } from "./summarisers.js";

const DAY_MS = 86_400_000;

export interface Summarised<Name extends SummaryName> extends Pick<History, "files" | "sessions">, LoggedCosts {
	/** One for each session that was asked for. */
	summaries: SummaryOf<Name>[];
}

export async function summariseFiles<Name extends SummaryName>(
	inputs: Input[],
	{
		prices = {},
		cache,
		sources,
		sessions,
		users,
		projects,
		found,
		threads,
		workerUrl = new URL("./worker.js", import.meta.url),
	}: HistoryOptions,
	name: Name,
	/** Gets the summaries in place of the result, all of a person's at once. */
	take?: (summaries: SummaryOf<Name>[], history: History) => void,
): Promise<Summarised<Name>> {
	const key = `${cache?.version} ${crc32(JSON.stringify([listZoneOffsets(), prices]))}`;
	const [recipe, index] = [{ name, prices }, cache && { folder: cache.folder, name, key }];
	const summarise = await prepareSummaries(recipe);
	const summaries: SummaryOf<Name>[][] = [];
	let asked: Set<string> | undefined;
	const history = await scanHistory(inputs, {
		sources,
		sessions,
		users,
		projects,
		found,
		threads,
		workerUrl,
		index,
		recipe,
		summarise,
		take(groups, history) {
			// A session's group also holds its forks.
			asked ??= new Set(history.sessions);
			const own = groups.flat().flatMap(({ id, summary }) => (asked?.has(id) ? [summary] : []));
			if (take) take(own, history);
			else summaries.push(own);
		},
	});
	return {
		summaries: summaries.flat() as SummaryOf<Name>[],
		files: history.files,
		sessions: history.sessions,
		...(await readLoggedCosts(history, { sources, prices })),
	};
}

/** The sessions of one transcript, with their subagents. */
export async function summariseTranscript<Name extends SummaryName>(
	transcript: string,
	options: HistoryOptions,
	name: Name,
): Promise<Summarised<Name>> {
	const own = await summariseFiles([transcript], options, name);
	const named = basename(transcript, ".jsonl");
	const sessions = own.sessions.includes(named) ? [named] : own.sessions;
	// A fork begins with a copy of its original. Only its folder can tell the two apart.
	const forked = own.files.some((file) => file.forked);
	if (!forked && sessions.length === own.sessions.length) return own;
	const { summaries } = await summariseFiles(
		[forked ? dirname(transcript) : [], transcript].flat(),
		{ ...options, sessions },
		name,
	);
	return { ...own, summaries, sessions };
}

/** The time zone's rules, day by day since the first client came out. Asking Intl for its name takes ten times as long. */
function listZoneOffsets(): number[] {
	const [start, end] = [Date.UTC(2025, 0), Date.UTC(new Date().getUTCFullYear() + 1, 0)];
	return Array.from({ length: (end - start) / DAY_MS }, (_, day) => new Date(start + day * DAY_MS).getTimezoneOffset());
}
