import { basename, dirname } from "node:path";
import { crc32 } from "node:zlib";
import type { Ledger } from "@fanmeter/events";
import { createPricer, type Pricer } from "@fanmeter/metering";
import { type History, type Input, scanHistory } from "@fanmeter/stream-parser/node";
import { type LoggedCosts, readLoggedCosts } from "./logged-costs.js";
import type { HistoryOptions } from "./options.js";

const DAY_MS = 86_400_000;

export interface Summariser<Summary> {
	/** Its slot in the index. */
	name: string;
	/** Is given a session with its forks, and must return plain data. */
	summarise: (ledger: Ledger, pricer: Pricer) => Summary;
	/** Takes a large file to have only grown when its edges are as they were. */
	quick?: boolean;
}

export interface Summarised<Summary> extends Pick<History, "files" | "sessions">, LoggedCosts {
	summaries: Summary[];
}

export async function summariseFiles<Summary>(
	inputs: Input[],
	{ prices = {}, cache, sources, sessions, found, workerUrl }: HistoryOptions,
	{ name, summarise, quick }: Summariser<Summary>,
): Promise<Summarised<Summary>> {
	const pricer = createPricer({ prices });
	const index = cache && {
		folder: cache.folder,
		name,
		quick,
		key: `${cache.version} ${crc32(JSON.stringify([listZoneOffsets(), prices]))}`,
	};
	const history = await scanHistory(inputs, {
		sources,
		sessions,
		found,
		workerUrl,
		index,
		summarise: (ledger) => summarise(ledger, pricer),
	});
	return {
		summaries: history.summaries,
		files: history.files,
		sessions: history.sessions,
		...(await readLoggedCosts(history, sources)),
	};
}

/** `sessions` are the transcript's own. The summaries may hold others too. */
export async function summariseTranscript<Summary>(
	transcript: string,
	options: HistoryOptions,
	summariser: Summariser<Summary>,
): Promise<Summarised<Summary>> {
	const own = await summariseFiles([transcript], options, summariser);
	// A fork begins with a copy of its original. Only its folder can tell the two apart.
	const forked = own.files.some((file) => file.forked);
	const { summaries } = forked ? await summariseFiles([dirname(transcript), transcript], options, summariser) : own;
	const named = basename(transcript, ".jsonl");
	return { ...own, summaries, sessions: own.sessions.includes(named) ? [named] : own.sessions };
}

/** The time zone's rules, day by day since the first client came out. Asking Intl for its name takes ten times as long. */
function listZoneOffsets(): number[] {
	const [start, end] = [Date.UTC(2025, 0), Date.UTC(new Date().getUTCFullYear() + 1, 0)];
	return Array.from({ length: (end - start) / DAY_MS }, (_, day) => new Date(start + day * DAY_MS).getTimezoneOffset());
}
