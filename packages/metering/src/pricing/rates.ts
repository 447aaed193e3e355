import type { RequestRecord, Usage } from "@fanmeter/events";

/** Dollars for each class of token. */
export interface CostByClass {
	input: number;
	cache_write_5m: number;
	cache_write_1h: number;
	cache_read: number;
	output: number;
}

/** Dollars for a million tokens of each class, and for a thousand server-side searches where those have a price. */
export interface Rates extends CostByClass {
	web_searches?: number;
	/** Set when the rates are not listed. It names the model and says what they were taken from. */
	estimate?: string;
}

export type Speed = RequestRecord["speed"];

/** Rates in one shape that holds fractions from the start, so that V8 compiles what reads them once. */
export function createRates(rates: Rates, change?: Partial<Rates>): Rates {
	const blank = {
		input: Number.NaN,
		cache_write_5m: Number.NaN,
		cache_write_1h: Number.NaN,
		cache_read: Number.NaN,
		output: Number.NaN,
		web_searches: undefined,
		estimate: undefined,
	};
	return Object.assign(blank as Rates, rates, change);
}

export function costByClass(usage: Usage, rates: Rates): CostByClass {
	return {
		input: (usage.input_tokens * rates.input) / 1e6,
		cache_write_5m: (usage.cache_write_5m_tokens * rates.cache_write_5m) / 1e6,
		cache_write_1h: (usage.cache_write_1h_tokens * rates.cache_write_1h) / 1e6,
		cache_read: (usage.cache_read_tokens * rates.cache_read) / 1e6,
		output: (usage.output_tokens * rates.output) / 1e6,
	};
}

export function costOfUsage(usage: Usage, rates: Rates): number {
	const cost = costByClass(usage, rates);
	return cost.input + cost.cache_write_5m + cost.cache_write_1h + cost.cache_read + cost.output;
}

/** One model's prices during one period. */
export interface Tariff {
	/** Highest first. A prompt longer than `above` pays that tier's rates on the whole request. */
	tiers: { above: number; rates: Rates }[];
	base: Rates;
	/** What each speed multiplies the token rates by, where that is known. */
	multipliers: Partial<Record<Speed, number>>;
	/** The most tokens that a prompt may have. */
	window?: number;
}

export type TariffAt = (time: number) => Tariff;

export function mapTariff(tariff: Tariff, change: (rates: Rates) => Rates): Tariff {
	const tiers = tariff.tiers.map(({ above, rates }) => ({ above, rates: change(rates) }));
	return { ...tariff, base: change(tariff.base), tiers };
}

/** Searches are billed by the call, whatever the tokens cost. */
export function scaleRates(rates: Rates, factor: number): Rates {
	if (factor === 1) return rates;
	return {
		input: rates.input * factor,
		cache_write_5m: rates.cache_write_5m * factor,
		cache_write_1h: rates.cache_write_1h * factor,
		cache_read: rates.cache_read * factor,
		output: rates.output * factor,
		web_searches: rates.web_searches,
		estimate: rates.estimate,
	};
}

export function costWithSearches(usage: Usage, searches: number, rates: Rates): number {
	return costOfUsage(usage, rates) + (searches * (rates.web_searches ?? 0)) / 1000;
}
