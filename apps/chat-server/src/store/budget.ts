import { Refusal } from "../errors.js";
import { describeShortfall, type Shortfall } from "../turn/shortfall.js";
import type { Queries } from "./database.js";
import { type Amount, type DaySpend, nextMidnight, spendOfDay } from "./spend.js";

/** What one user may spend. */
export interface Budget {
	day: Amount;
	run: Amount;
	simulated: boolean;
}

export interface Standing extends DaySpend {
	/** Neither spent nor held. */
	free: Amount;
	/** Not spent. Runs give back most of what they hold, so a message may count on this. */
	left: Amount;
}

/** Of the day that `time` falls in. */
export async function readStanding(db: Queries, user: string, budget: Budget, time?: number): Promise<Standing> {
	const today = await spendOfDay(db, user, budget.simulated, time);
	const left = { usd: budget.day.usd - today.spent.usd, tokens: budget.day.tokens - today.spent.tokens };
	const free = { usd: left.usd - today.held.usd, tokens: left.tokens - today.held.tokens };
	return { ...today, left: settled(left), free: settled(free) };
}

/** Unrounded, the sums' error would be shown, and could keep out a run that just fits. */
function settled({ usd, tokens }: Amount): Amount {
	return { usd: Math.max(0, Number(usd.toFixed(9))), tokens: Math.max(0, tokens) };
}

/**
 * How many more runs may start now. Each holds the most it may spend, so that together they cannot pass the budget.
 * One may start on less, but only when no other holds any: waiting for that beats starting on scraps.
 */
export function runsThatFit({ free, held }: Standing, { run }: Budget): number {
	const byTokens = run.tokens === Infinity ? Infinity : free.tokens / run.tokens;
	const whole = Math.floor(Math.min(free.usd / run.usd, byTokens) + 1e-9);
	return whole === 0 && held.usd === 0 && held.tokens === 0 ? 1 : whole;
}

/** What a run may spend of an amount. A cap that the day has lowered is a round figure, since people will read it. */
export function allowanceFrom({ usd, tokens }: Amount, { run }: Budget): Amount {
	const steps = usd >= 0.1 ? 100 : 10_000;
	return {
		usd: usd >= run.usd ? run.usd : Math.floor(usd * steps + 1e-6) / steps,
		tokens: run.tokens === Infinity ? Infinity : Math.min(tokens, run.tokens),
	};
}

/** Refuses a message that the rest of the day could not pay to answer. */
export function checkBudget({ left, spent }: Standing, budget: Budget, least: Amount): void {
	const allowance = allowanceFrom(left, budget);
	// Even a priced model may be served on a tier that has no price, and those calls too must end somewhere.
	if (spent.tokens > 0 && left.tokens === 0) allowance.tokens = 0;
	// Where the run's own cap is too low, midnight would not help, and the run says so itself.
	const unit = (["usd", "tokens"] as const).find(
		(unit) => allowance[unit] === 0 || (allowance[unit] < least[unit] && least[unit] <= budget.run[unit]),
	);
	if (!unit) return;
	const shortfall: Shortfall = {
		name: `daily_budget_${unit}`,
		budget: budget.day[unit],
		left: allowance[unit],
		needed: least[unit],
		resets_at: nextMidnight(Date.now()),
	};
	throw new Refusal("budget_spent", describeShortfall(shortfall, "midnight UTC"), {
		retryAfterSeconds: (shortfall.resets_at - Date.now()) / 1000,
		shortfall,
	});
}
