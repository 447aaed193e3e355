import { addUsage, promptTokens, type RequestRecord, type Statement } from "@fanmeter/events";
import { MAIN } from "../sources/facts.js";
import { sumPrompts } from "../sources/totals.js";

/** A stated total while it is being linked, with the requests that it covers. */
export interface LinkedStatement extends Omit<Statement, "covers" | "inherited"> {
	covers: RequestRecord[];
	/** Its release carries totals over to a new process, and nothing of its own session came before it. */
	mayBeFork?: boolean;
}

/**
 * A fork's stream has a new session id and copies no row, yet some releases state its original's bill along with its
 * own. `runs` holds each session's totals. Those of a fork come to cover its original's requests too.
 */
export function includeOriginals(runs: LinkedStatement[][]): void {
	const all = runs
		.flatMap((own) => own.map((statement) => ({ statement, own, size: sumPrompts(statement.totals) })))
		.sort((a, b) => a.size - b.size);
	for (const { statement: fork, own, size } of all) {
		const room = size - sumRecords(fork.covers);
		if (!fork.mayBeFork || room <= 0) continue;
		const original = all.findLast(
			(other) => other.own !== own && other.size <= room && isOriginal(other.statement, fork),
		)?.statement;
		if (!original) continue;
		fork.covers = [...original.covers, ...fork.covers];
		fork.main = original.main && fork.main && addUsage(original.main, fork.main);
	}
}

/** Having room for a bill is not enough. The room is just that bill, or the fork began by reading the other's cache. */
function isOriginal(original: LinkedStatement, fork: LinkedStatement): boolean {
	const shown = new Set(fork.covers);
	if (original.covers.some((record) => shown.has(record))) return false;
	const isMain = ({ agent_id }: RequestRecord): boolean => agent_id === MAIN;
	const [last, first] = [original.covers.findLast(isMain), fork.covers.find(isMain)];
	if (!last || !first || (first.time ?? Infinity) < (last.time ?? 0)) return false;
	if (sumPrompts(fork.totals) - sumRecords(fork.covers) === sumPrompts(original.totals)) return true;
	const cached = promptTokens(last.usage) - last.usage.input_tokens;
	// Runs of one prompt share a cache too, but their first prompt is no longer than the other's last.
	return cached > 0 && first.usage.cache_read_tokens >= cached && promptTokens(first.usage) > promptTokens(last.usage);
}

export function sumRecords(records: RequestRecord[]): number {
	return records.reduce((sum, { usage }) => sum + promptTokens(usage), 0);
}
