import { sql } from "kysely";
import type { Queries } from "./database.js";
import type { RunRow, Tables } from "./tables.js";

const DAY_MS = 86_400_000;

const dayNumber = (time: number): number => Math.floor(time / DAY_MS);
export const nextMidnight = (time: number): number => (dayNumber(time) + 1) * DAY_MS;

/** `tokens` are those of models with no price. As a run's limit, they are Infinity when there is no such model. */
export interface Amount {
	usd: number;
	tokens: number;
}

export interface DaySpend {
	/** With a cautious estimate for each call whose bill was never seen. */
	spent: Amount;
	/** What the runs under way may still spend. */
	held: Amount;
	/** False when `spent` holds an estimate. */
	exact: boolean;
}

interface Sums {
	usd: number;
	tokens: number;
	held_usd: number;
	held_tokens: number;
	uncounted: number;
}

/**
 * In simulated dollars or in real ones, never both.
 * One statement, so that a run that finishes meanwhile is counted exactly once.
 */
export async function spendOfDay(db: Queries, user: string, simulated: boolean, time = Date.now()): Promise<DaySpend> {
	const day = dayNumber(time);
	const counted = sql`user_name = ${user} and simulated = ${simulated ? 1 : 0}`;
	const { rows } = await sql<Sums>`
		select coalesce(sum(usd), 0) as usd, coalesce(sum(tokens), 0) as tokens,
			coalesce(sum(case when most_usd > usd then most_usd - usd end), 0) as held_usd,
			coalesce(sum(case when most_tokens > tokens then most_tokens - tokens end), 0) as held_tokens,
			coalesce(sum(uncounted), 0) as uncounted
		from (
			select cost_usd as usd, unpriced_tokens as tokens, 0 as most_usd, 0 as most_tokens, uncounted_requests as uncounted
			from daily_spend where ${counted} and day = ${day}
			union all
			select cost_usd, unpriced_tokens, allowance_usd * holds_budget, allowance_tokens * holds_budget,
				unpriced_requests + inexact_requests
			from runs where ${counted} and finished_at is null and status = 'running'
				and started_at >= ${day * DAY_MS} and started_at < ${nextMidnight(time)}
		) as parts`.execute(db);
	const { usd, tokens, held_usd, held_tokens, uncounted } = rows[0] as Sums;
	return { spent: { usd, tokens }, held: { usd: held_usd, tokens: held_tokens }, exact: uncounted === 0 };
}

export type RunSpend = Pick<RunRow, "started_at"> & Omit<Tables["daily_spend"], "day">;

/** Call it in the transaction that finishes the runs. */
export async function addToDailySpend(trx: Queries, runs: RunSpend[]): Promise<void> {
	const totals = new Map<string, Tables["daily_spend"]>();
	for (const { user_name, started_at, simulated, cost_usd, unpriced_tokens, uncounted_requests } of runs) {
		const day = dayNumber(started_at ?? Date.now());
		const key = `${day} ${simulated} ${user_name}`;
		const total = totals.get(key) ?? {
			user_name,
			day,
			simulated,
			cost_usd: 0,
			unpriced_tokens: 0,
			uncounted_requests: 0,
		};
		total.cost_usd += cost_usd;
		total.unpriced_tokens += unpriced_tokens;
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
				unpriced_tokens: sql`daily_spend.unpriced_tokens + excluded.unpriced_tokens`,
				uncounted_requests: sql`daily_spend.uncounted_requests + excluded.uncounted_requests`,
			}),
		)
		.execute();
}
