import { AMOUNTS, addBucket, type Bucket, emptyBucket } from "../meter/bucket.js";
import { type DayRange, inRange, UNKNOWN } from "../meter/days.js";
import type { Tally } from "../meter/tally.js";
import { UNATTRIBUTED } from "../settle/charge.js";
import { type CostLogRow, sessionOfRow } from "./row.js";

export function addLogRow(tally: Tally, row: CostLogRow, range: DayRange): void {
	const session = { id: sessionOfRow(row), project: row.project ?? null, simulated: row.simulated ?? false };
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

/** A split that sums to its total: what it lacks goes to `rest`, and one that holds too much is not believed. */
function completed(split: Record<string, Bucket>, total: Bucket, rest: string): [string, Bucket][] {
	const entries = Object.entries(split);
	const lacking = { ...total };
	for (const [, bucket] of entries) for (const amount of AMOUNTS) lacking[amount] -= bucket[amount];
	// Other tools round each part's dollars.
	if (Math.abs(lacking.cost_usd) < 1e-5) lacking.cost_usd = 0;
	if (AMOUNTS.some((amount) => lacking[amount] < 0)) return [[rest, total]];
	return AMOUNTS.some((amount) => lacking[amount] > 0) ? [...entries, [rest, lacking]] : entries;
}
