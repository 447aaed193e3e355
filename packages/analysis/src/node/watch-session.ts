import { isDeepStrictEqual } from "node:util";
import { type History, type Input, stampFiles } from "@fanmeter/stream-parser/node";
import type { Warning } from "../trace/types.js";
import type { HistoryOptions } from "./options.js";
import { forEachRun, type PricedRun } from "./read-runs.js";

/** How soon a file is found that joins a changing session from afar, as a second stream of it does. */
const SEARCH_EVERY_MS = 60_000;

export interface SessionReading {
	/** Without their text. */
	runs: PricedRun[];
	warnings: Warning[];
}

interface Known {
	reading: SessionReading;
	files: History["files"];
	stamp: string | null;
}

/**
 * Gives a function that reads one session of a history. While its files are as they were, that gives the same object
 * and reads nothing. Once they change, it looks where they lay before it searches the history again.
 */
export function watchSession(id: string, inputs: Input[], options: HistoryOptions): () => Promise<SessionReading> {
	let known: Known | undefined;
	let searchedAt = 0;

	async function read(from: Input[]): Promise<Known> {
		const [runs, start]: [PricedRun[], number] = [[], Date.now()];
		const read = await forEachRun(from, { ...options, sessions: [id], text: false }, (run) => void runs.push(run));
		const reading = { runs, warnings: [...read.billWarnings, ...read.warnings] };
		// As of the start, so that a write during the read is not missed.
		return { reading, files: read.files, stamp: stampFiles(read.files, start) };
	}

	return async () => {
		if (known?.stamp && known.stamp === stampFiles(known.files)) return known.reading;
		const paths = known && Date.now() - searchedAt < SEARCH_EVERY_MS ? listPaths(known) : undefined;
		known = paths && (await read(paths).catch(() => undefined));
		// A transcript brings its subagents' files with it, and those may lie outside the inputs.
		if (known && isDeepStrictEqual(listPaths(known), paths)) return known.reading;
		known = undefined;
		known = await read(inputs);
		searchedAt = Date.now();
		return known.reading;
	};
}

function listPaths({ files }: Known): string[] {
	return files.map(({ path }) => path).sort();
}
