import type { Rates, Tariff } from "./rates.js";

/** Dollars a million tokens. A cache rate that is left out follows Anthropic's ratio to `input`. */
interface OwnRates extends Partial<Rates> {
	input: number;
	output: number;
}

interface OwnPrice extends OwnRates {
	long_context?: OwnRates & { above: number };
	fast_multiplier?: number;
}

/** A user's own prices by model id, which win over list prices. */
export type PriceList = Record<string, OwnPrice>;

export function ownTariff({ long_context, fast_multiplier, ...base }: OwnPrice): Tariff {
	const tiers = long_context
		? [{ above: long_context.above, rates: completeRates({ web_searches: base.web_searches, ...long_context }) }]
		: [];
	return { tiers, base: completeRates(base), fastMultiplier: fast_multiplier };
}

export function completeRates(rates: OwnRates): Rates {
	return {
		input: rates.input,
		cache_write_5m: rates.cache_write_5m ?? rates.input * 1.25,
		cache_write_1h: rates.cache_write_1h ?? rates.input * 2,
		cache_read: rates.cache_read ?? rates.input / 10,
		output: rates.output,
		web_searches: rates.web_searches,
	};
}
