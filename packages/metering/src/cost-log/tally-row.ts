import { AMOUNTS, addBucket, type Bucket, emptyBucket } from "../meter/bucket.js";
import type { OwnedCell } from "../meter/cells.js";
import { type DayRange, inRange, UNKNOWN } from "../meter/days.js";
import type { Tally } from "../meter/tally.js";
import { UNATTRIBUTED } from "../settle/charge.js";
import { type CostLogRow, rowSource, sessionOfRow } from "./row.js";

const SUMMING_ERROR_USD = 1e-5;
const HALF_A_CENT = 0.005;

export function addLogRow(tally: Tally, row: CostLogRow, range: DayRange): void {
	const session = {
		id: sessionOfRow(row),
		project: row.project ?? null,
		simulated: row.simulated ?? false,
		source: rowSource(row),
	};
	const lastTime = Date.parse(row.timestamp ?? "") || null;
	if (row.cells) {
		for (const cell of row.cells)
			if (inRange(cell.day, range)) tally.addCell({ session, subagent: null, last_time: lastTime, cell });
		return;
	}
	const days = completed(row.by_day, row.total, UNKNOWN);
	const kept = days.filter(([day]) => inRange(day, range));
	if (kept.length === 0) return;
	const total = emptyBucket();
	for (const [day, bucket] of kept) {
		tally.addDay(session, day, UNATTRIBUTED, bucket, lastTime);
		addBucket(total, bucket);
	}
	// Without cells, nothing says which agents or models a part of the days belongs to.
	const split = (whole: CostLogRow["by_model"]): [string, Bucket][] =>
		completed(kept.length === days.length ? whole : {}, total, UNATTRIBUTED);
	for (const [type, bucket] of split(row.by_agent_type)) tally.byAgentType.add(type, bucket);
	for (const [thread, bucket] of split(row.by_thread)) tally.addThread(session, thread, bucket);
	for (const [model, bucket] of split(row.by_model)) tally.byModel.add(model, bucket);
}

/** A fork does not name its original. That is taken to be a deleted session that was logged in its project on that day. */
export function isLoggedCopy({ session, cell }: OwnedCell, rows: readonly CostLogRow[]): boolean {
	if (!cell.inherited) return false;
	const projects = [session.repository, session.project, undefined];
	return rows.some((row) => projects.includes(row.project) && Object.hasOwn(row.by_day, cell.day));
}

export function isUndated({ by_day, total }: CostLogRow): boolean {
	return completed(by_day, total, UNKNOWN).some(([day]) => day === UNKNOWN);
}

/** A split that sums to its total: what it lacks goes to `rest`, and one that holds too much is not believed. */
function completed(split: Record<string, Bucket>, total: Bucket, rest: string): [string, Bucket][] {
	const entries = unrounded(Object.entries(split), total.cost_usd);
	const lacking = { ...total, missing_usd: 0 };
	for (const [, bucket] of entries) for (const amount of AMOUNTS) lacking[amount] -= bucket[amount];
	if (Math.abs(lacking.cost_usd) < SUMMING_ERROR_USD) lacking.cost_usd = 0;
	if (AMOUNTS.some((amount) => lacking[amount] < 0)) return [[rest, total]];
	return AMOUNTS.some((amount) => lacking[amount] > 0) ? [...entries, [rest, lacking]] : entries;
}

/** Other tools round each part's dollars, so the parts can come to a little more than the whole. */
function unrounded(parts: [string, Bucket][], totalUsd: number): [string, Bucket][] {
	const sum = parts.reduce((sum, [, { cost_usd }]) => sum + cost_usd, 0);
	const excess = sum - totalUsd;
	if (excess < SUMMING_ERROR_USD || excess > HALF_A_CENT * parts.length) return parts;
	return parts.map(([key, part]) => [key, { ...part, cost_usd: (part.cost_usd * totalUsd) / sum }]);
}
