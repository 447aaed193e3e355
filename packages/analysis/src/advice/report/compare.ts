import { type DayRange, inRange } from "@fanmeter/metering";
import { listTerms } from "../changes/evidence.js";
import { type Drift, measureDrift, type Rate, rateOf } from "../check/drift.js";
import type { SessionSummary } from "../summary.js";
import { share, total } from "../sums.js";
import { type Comparison, FACTORS, type Period } from "./comparison.js";

const DAY_MS = 86_400_000;
const DEFAULT_DAYS = 7;
const EARLIER_PERIODS = 8;

/** The period to compare: from its start to today, or else a week that ends with the latest request. */
export function closeRange({ since, until }: DayRange, summaries: SessionSummary[], today: string): Required<DayRange> {
	const used = summaries.flatMap(({ days }) => days.flatMap(({ day }) => (inRange(day, { until: today }) ? day : [])));
	const end = until ?? (since === undefined ? used : [since, today]).sort().at(-1) ?? today;
	return { since: since ?? addDays(end, 1 - DEFAULT_DAYS), until: end };
}

/**
 * A bill is the product of five factors. The logarithmic mean of the two bills, times the logarithm of each factor's
 * ratio, gives parts that add up to the change exactly and in any order (the LMDI decomposition).
 */
export function compareWithBefore(summaries: SessionSummary[], range: Required<DayRange>): Comparison {
	const days = (Date.parse(range.until) - Date.parse(range.since)) / DAY_MS + 1;
	const after = measure(summaries, range);
	const before = measure(summaries, shift(range, -days));
	const change_usd = after.cost_usd - before.cost_usd;
	const growth = Math.log1p(change_usd / before.cost_usd);
	const weight = change_usd === 0 ? after.cost_usd : change_usd / growth;
	const parts = FACTORS.map((name) => [name, weight * Math.log(factor(after, name) / factor(before, name))] as const);
	const known = parts.every(([, usd]) => Number.isFinite(usd));
	return {
		before,
		after,
		change_usd,
		per_prompt: comparePerPrompt(summaries, range, days),
		parts_usd: known ? (Object.fromEntries(parts) as Comparison["parts_usd"]) : null,
	};
}

/** The range is that of chance among these sessions, or else the largest step between two earlier periods. */
function comparePerPrompt(summaries: SessionSummary[], range: Required<DayRange>, days: number): Drift | null {
	const ratesAt = (back: number): Rate[] => listRates(summaries, shift(range, -back * days));
	const periods = Array.from({ length: EARLIER_PERIODS + 2 }, (_, back) => ratesAt(back));
	const [after = [], ...earlier] = periods;
	const drift = measureDrift(earlier[0] ?? [], after);
	if (!drift) return null;
	const steps = earlier.map((later, at) => {
		const step = measureDrift(earlier[at + 1] ?? [], later);
		return step && step.before > 0 ? Math.abs(Math.log(rateOf(later) / step.before)) : 0;
	});
	const largest = Math.exp(Math.max(...steps));
	return {
		...drift,
		low: Math.min(drift.low, drift.before / largest),
		high: Math.max(drift.high, drift.before * largest),
	};
}

/** Each session's dollars and prompts in a period. */
function listRates(summaries: SessionSummary[], range: DayRange): Rate[] {
	return summaries.flatMap(({ days, threads }): Rate[] => {
		const own = days.filter(({ day }) => inRange(day, range));
		if (own.length === 0) return [];
		const terms = listTerms(
			threads.filter(({ agent_type }) => agent_type === null),
			{ range },
		);
		return [[total(own, ({ totals }) => totals.cost_usd), total(terms, ({ prompts }) => prompts)]];
	});
}

function shift({ since, until }: Required<DayRange>, days: number): Required<DayRange> {
	return { since: addDays(since, days), until: addDays(until, days) };
}

function factor(period: Period, name: (typeof FACTORS)[number]): number {
	return name === "cache_misses" ? 1 / (1 - period.cache_misses) : period[name];
}

function measure(summaries: SessionSummary[], range: Required<DayRange>): Period {
	const active = summaries.map(({ days }) => days.filter(({ day }) => inRange(day, range)));
	const days = active.flat();
	const sessions = active.filter((own) => own.length > 0).length;
	const cost_usd = total(days, ({ totals }) => totals.cost_usd);
	const requests = total(days, ({ totals }) => totals.messages);
	const context = total(
		days,
		({ totals }) => totals.input_tokens + totals.cache_creation_input_tokens + totals.cache_read_input_tokens,
	);
	const rebuiltUsd = total(days, ({ rebuilds }) => total(Object.values(rebuilds), (cause) => cause.cost_usd));
	return {
		...range,
		cost_usd,
		sessions,
		prompts: total(listRates(summaries, range), ([, prompts]) => prompts),
		requests_per_session: share(requests, sessions) ?? 0,
		context_per_request: share(context, requests) ?? 0,
		cache_misses: share(rebuiltUsd, cost_usd) ?? 0,
		price: (share(cost_usd - rebuiltUsd, context) ?? 0) * 1e6,
	};
}

function addDays(day: string, days: number): string {
	return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}
