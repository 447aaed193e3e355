import { foldEvents, type Ledger, ledgerOfTree, type RunEvent } from "@fanmeter/events";
import { agentOfFile } from "../digest/file-digester.js";
import type { Row } from "../lines/json.js";
import type { Source } from "./gather.js";
import type { Warning } from "./warnings.js";

export interface History {
	/**
	 * Every file that was read, by its real path. `forked` marks one that holds rows copied from another session,
	 * and `subagent` one that holds a single subagent's.
	 */
	files: { path: string; sessions: string[]; forked: boolean; subagent: boolean }[];
	/** The rows of any cost logs, unchecked, for `@fanmeter/metering` to read. */
	logRows: { path: string; line: number; row: Row }[];
	warnings: Warning[];
}

export interface Run {
	events: RunEvent[];
	ledger: Ledger;
}

export function historyOf(sources: Source[], warnings: Warning[]): History {
	return {
		files: sources.map(({ path, outline: { sessions, forked } }) => ({
			path,
			sessions,
			forked,
			subagent: agentOfFile(path) !== null,
		})),
		logRows: sources.flatMap(({ path, digest }) => digest?.logRows.map((row) => ({ path, ...row })) ?? []),
		warnings,
	};
}

/** The runs in files of our own events, but for those made from a session that is itself among the sources. */
export async function eventRunsOf(sources: Source[], warnings: Warning[]): Promise<Run[]> {
	if (!sources.some(({ digest }) => digest?.events.length)) return [];
	// Loading the schema takes longer than reading a small transcript does.
	const { readEventFiles } = await import("./event-files.js");
	const known = new Set(sources.flatMap(({ outline }) => outline.sessions));
	return readEventFiles(sources, warnings).flatMap((events) => {
		const tree = foldEvents(events);
		if (tree.source === "claude-code" && known.has(tree.session_id ?? "")) return [];
		return { events, ledger: ledgerOfTree({ ...tree, run_id: events[0]?.run_id ?? null }) };
	});
}
