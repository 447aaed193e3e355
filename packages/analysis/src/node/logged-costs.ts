import { existsSync, realpathSync } from "node:fs";
import { type CostLogRow, repriceRows, rowSource, sessionOfRow } from "@fanmeter/metering";
import type { History } from "@fanmeter/stream-parser/node";
import type { Warning } from "../trace/types.js";
import type { HistoryOptions } from "./options.js";

export interface LoggedCosts {
	/** The last cost-log row of each transcript that is not itself among the inputs. */
	logRows: CostLogRow[];
	/** All that reading the inputs gave rise to. */
	warnings: Warning[];
}

export async function readLoggedCosts(history: History, { sources, prices }: HistoryOptions): Promise<LoggedCosts> {
	if (history.logRows.length === 0) return { logRows: [], warnings: history.warnings };
	const { rows, warnings } = (await import("./read-cost-log.js")).readCostLog(history.logRows);
	const paths = new Set(history.files.map(({ path }) => path));
	// A client's clean-up can delete a transcript and leave its subagents' files.
	const sessions = new Set(history.files.flatMap((file) => (file.subagent ? [] : file.sessions)));
	const isInput = (row: CostLogRow): boolean => paths.has(realPath(row.transcript)) || sessions.has(sessionOfRow(row));
	const standing = rows.filter((row) => !isInput(row) && (sources?.includes(rowSource(row)) ?? true));
	return {
		logRows: repriceRows(standing, prices),
		warnings: [...history.warnings, ...warnings],
	};
}

function realPath(path: string): string {
	return existsSync(path) ? realpathSync(path) : path;
}
