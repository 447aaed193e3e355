import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { HistoryOptions } from "@fanmeter/analysis/node";
import { type Input, openRuns } from "@fanmeter/stream-parser/node";

/** How soon a file is found that joins a session from afar, as a second stream of it does. */
const SEARCH_EVERY_MS = 15_000;

export interface Location {
	/** What to read for this session, in place of the whole history. */
	inputs: Input[];
	/** Its own files, and those of any session that it shares requests with. */
	files: string[];
	searchedAt: number;
}

/** Where a session lies. Given where it last lay, this looks only there, unless its files are no longer the same. */
export async function locateSession(
	id: string,
	history: { inputs: Input[]; options: HistoryOptions },
	last?: Location,
): Promise<Location> {
	const { cache, ...options } = history.options;
	const listFiles = async (inputs: Input[]): Promise<string[]> => {
		const { files } = await openRuns(inputs, { ...options, sessions: [id], index: cache && { folder: cache.folder } });
		return files.map(({ path }) => path).sort();
	};
	const leadTo = async (inputs: Input[], files: string[]): Promise<boolean> =>
		isDeepStrictEqual(await listFiles(inputs).catch(() => null), files);

	if (last && Date.now() - last.searchedAt < SEARCH_EVERY_MS && (await leadTo(last.inputs, last.files))) return last;
	const files = await listFiles(history.inputs);
	// A transcript brings its subagents' files with it, and those may lie outside the folder that was given.
	return { inputs: (await leadTo(files, files)) ? files : history.inputs, files, searchedAt: Date.now() };
}

/** Changes when any of the files does. A database takes its writes in a log beside it. */
export function stampFiles({ files }: Location): string {
	const stats = files.flatMap((path) => [path, `${path}-wal`]).map((path) => statSync(path, { throwIfNoEntry: false }));
	return stats.map((one) => one && `${one.size} ${one.mtimeMs}`).join();
}
