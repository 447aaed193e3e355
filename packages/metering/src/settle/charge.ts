import {
	emptySpend,
	promptTokens,
	type RequestRecord,
	type Session,
	type SessionAgent,
	type Spend,
	type Usage,
} from "@fanmeter/events";

import { completeRates } from "../pricing/own-prices.js";
import type { Pricer, RateQuery } from "../pricing/pricer.js";
import { costWithSearches, type Rates, scaleRates } from "../pricing/rates.js";

export const UNATTRIBUTED = "unattributed";

type Thread = SessionAgent["thread"] | typeof UNATTRIBUTED;

/** One line of a bill: a request, or what a source's own totals hold beyond the requests that it shows. */
export interface Charge {
	session: Session;
	thread: Thread;
	agent_type: string;
	/** Null where the charge cannot be pinned on one agent. */
	agent: SessionAgent | null;
	/** Null for what a source states beyond its requests. */
	record: RequestRecord | null;
	model: string;
	time: number | null;
	usage: Usage;
	/** Searches that a source states beyond its requests. A request has its own in its record. */
	web_searches?: number;
	/** Null when it has no price. */
	cost_usd: number | null;
	/** Set when its dollars rest on rates that are not listed. It names the model. */
	estimate?: string;
	/** False when its agent may have used more than the charges show. */
	exact: boolean;
	/** An estimate of what it leaves out, where it is a lower bound. */
	missing_usd?: number;
	/** True when a source's totals include it, so that what it lacks is in another charge. */
	stated: boolean;
}

export interface Bill {
	session: Session;
	/** They sum to the whole bill. */
	charges: Charge[];
	/** What the sources say they charged, less what our prices give for the same tokens. */
	cost_gap_usd: number;
}

/** Totals are exact wherever a source states them, even if one agent's share is not. */
type Scope = "total" | "share";

/** The one rule by which a charge enters a sum. It runs for each request of a history, so it allocates nothing. */
export function addCharge(sum: Spend, charge: Charge, scope: Scope): void {
	const { record, usage } = charge;
	if (record) sum.requests++;
	sum.usage.input_tokens += usage.input_tokens;
	sum.usage.cache_write_5m_tokens += usage.cache_write_5m_tokens;
	sum.usage.cache_write_1h_tokens += usage.cache_write_1h_tokens;
	sum.usage.cache_read_tokens += usage.cache_read_tokens;
	sum.usage.output_tokens += usage.output_tokens;
	if (charge.cost_usd === null) sum.unpriced_requests++;
	else sum.cost_usd += charge.cost_usd;
	sum.missing_usd += charge.missing_usd ?? 0;
	sum.exact &&= charge.exact || (scope === "total" && charge.stated);
	if (charge.estimate || record?.estimated) sum.estimated = true;
}

export function spendOf(charges: readonly Charge[], scope: Scope): Spend {
	const sum = emptySpend();
	for (const charge of charges) addCharge(sum, charge, scope);
	return sum;
}

/** How the classes of token usually stand to each other. They divide a stated cost where the model's own rates are unknown. */
export const USUAL_RATIOS: Rates = completeRates({ input: 1, output: 5 });

export function queryOf({ model, time, usage, speed, inference_geo }: RequestRecord): RateQuery {
	return { model, time, speed, inference_geo, promptTokens: promptTokens(usage) };
}

/** The rates at which a request comes to what it was charged, for pricing a part of it. Null when it has no price. */
export function chargedRates({ record, cost_usd }: Pick<Charge, "record" | "cost_usd">, pricer: Pricer): Rates | null {
	if (!record || cost_usd === null) return null;
	const listed = pricer.ratesFor(queryOf(record));
	const rates = listed ?? USUAL_RATIOS;
	const ours = costWithSearches(record.usage, record.web_searches ?? 0, rates);
	return ours > 0 ? scaleRates(rates, cost_usd / ours) : listed;
}
