import type { Provider } from "@pydantic/genai-prices";
import { createRates, type Rates, type Tariff } from "./rates.js";

/** Dollars a million tokens. A cache rate that is left out follows Anthropic's ratio to `input`. */
interface OwnRates extends Partial<Omit<Rates, "estimate">> {
	input: number;
	output: number;
}

interface OwnPrice extends OwnRates {
	long_context?: OwnRates & { above: number };
	fast_multiplier?: number;
	flex_multiplier?: number;
	ultrafast_multiplier?: number;
}

export type OwnPrices = Record<string, OwnPrice>;

/** Prices that win over the built-in ones: a user's own by model id, or the data that the price library publishes. */
export type PriceList = OwnPrices | Provider[];

export function ownTariff({ long_context, ...base }: OwnPrice): Tariff {
	const tiers = long_context
		? [{ above: long_context.above, rates: completeRates({ web_searches: base.web_searches, ...long_context }) }]
		: [];
	const multipliers = { fast: base.fast_multiplier, flex: base.flex_multiplier, ultrafast: base.ultrafast_multiplier };
	return { tiers, base: completeRates(base), multipliers };
}

export function completeRates(rates: OwnRates): Rates {
	return createRates({
		input: rates.input,
		cache_write_5m: rates.cache_write_5m ?? rates.input * 1.25,
		cache_write_1h: rates.cache_write_1h ?? rates.input * 2,
		cache_read: rates.cache_read ?? rates.input / 10,
		output: rates.output,
		web_searches: rates.web_searches,
	});
}
