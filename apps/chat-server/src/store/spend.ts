import { sql } from "kysely";
import type { Queries } from "./database.js";
import type { RunRow, Tables } from "./tables.js";

const DAY_MS = 86_400_000;

const dayOf = (time: number): number => Math.floor(time / DAY_MS);
export const nextMidnight = (time: number): number => (dayOf(time) + 1) * DAY_MS;

export interface DaySpend {
	spentUsd: number;
	/** What the runs under way may still spend. */
	heldUsd: number;
	/** Requests that may have cost more than `spentUsd` holds for them. */
	uncounted: number;
}

/**
 * In simulated dollars or in real ones, never both.
 * One statement, so that a run that finishes meanwhile is counted exactly once.
 */
export async function spendToday(db: Queries, user: string, { simulated }: { simulated: boolean }): Promise<DaySpend> {
	const day = dayOf(Date.now());
	const counted = sql`user_name = ${user} and simulated = ${simulated ? 1 : 0}`;
	const { rows } = await sql<DaySpend>`
		select coalesce(sum(spent), 0) as "spentUsd", coalesce(sum(held), 0) as "heldUsd",
			coalesce(sum(uncounted_requests), 0) as uncounted from (
			select cost_usd as spent, 0 as held, uncounted_requests from daily_spend where ${counted} and day = ${day}
			union all
			select cost_usd, case when allowance_usd > cost_usd then allowance_usd - cost_usd else 0 end,
				unpriced_requests + inexact_requests from runs
			where ${counted} and finished_at is null and started_at >= ${day * DAY_MS}
		) as parts`.execute(db);
	return rows[0] as DaySpend;
}

export type RunSpend = Pick<RunRow, "started_at"> & Omit<Tables["daily_spend"], "day">;

/** Call it in the transaction that finishes the runs. */
export async function addToDailySpend(trx: Queries, runs: RunSpend[]): Promise<void> {
	const totals = new Map<string, Tables["daily_spend"]>();
	for (const { user_name, started_at, simulated, cost_usd, uncounted_requests } of runs) {
		const day = dayOf(started_at ?? Date.now());
		const key = `${day} ${simulated} ${user_name}`;
		const total = totals.get(key) ?? { user_name, day, simulated, cost_usd: 0, uncounted_requests: 0 };
		total.cost_usd += cost_usd;
		total.uncounted_requests += uncounted_requests;
		totals.set(key, total);
	}
	// Every server locks the rows in one order, so that two cannot deadlock.
	const rows = [...totals].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
	if (rows.length === 0) return;
	await trx
		.insertInto("daily_spend")
		.values(rows)
		.onConflict((conflict) =>
			conflict.columns(["user_name", "day", "simulated"]).doUpdateSet({
				cost_usd: sql`daily_spend.cost_usd + excluded.cost_usd`,
				uncounted_requests: sql`daily_spend.uncounted_requests + excluded.uncounted_requests`,
			}),
		)
		.execute();
}
