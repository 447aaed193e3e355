import { promptTokens, type RequestRecord } from "@fanmeter/events";
import { REGIONAL_MULTIPLIER } from "./corrections.js";
import { ListPrices } from "./list-prices.js";
import { LONG_WINDOW_MARK } from "./model-name.js";
import { type OwnPrices, ownTariff, type PriceList } from "./own-prices.js";
import { costWithSearches, createRates, type Rates, type Speed, scaleRates, type TariffAt } from "./rates.js";

export interface RateQuery {
	model: string;
	/** Now, when it is left out or null. */
	time?: number | null;
	/** Picks the long-context tier. */
	promptTokens?: number;
	speed?: Speed;
	inference_geo?: RequestRecord["inference_geo"];
}

/** Both functions give null for a model that has neither a price nor a relative with one. */
export interface Pricer {
	/** Rates that are not listed, for the model or for its speed, have an `estimate`. */
	ratesFor: (query: RateQuery) => Rates | null;
	/** What a request costs at those rates, whatever cost it states itself. */
	costOf: (
		record: Pick<RequestRecord, "model" | "time" | "speed" | "usage" | "web_searches" | "inference_geo">,
	) => number | null;
}

/** For a model whose own multiple is not listed. Ultrafast costs 3 to 6 times as much, and no list says which. */
const USUAL_MULTIPLIERS: Record<Speed, number> = { standard: 1, fast: 2, flex: 0.5, ultrafast: 4.5 };

export function createPricer({ prices = {} }: { prices?: PriceList } = {}): Pricer {
	const [own, list] = Array.isArray(prices) ? [{}, new ListPrices(prices)] : [prices, new ListPrices()];
	const byModel = new Map<string, TariffAt | null>();

	function ratesFor({ model, time, promptTokens = 0, speed = "standard", inference_geo }: RateQuery): Rates | null {
		let tariffAt = byModel.get(model);
		if (tariffAt === undefined) {
			tariffAt = findTariffs(model, own, list);
			byModel.set(model, tariffAt);
		}
		if (!tariffAt) return null;
		const { base, tiers, multipliers } = tariffAt(time ?? Date.now());
		const standard = tiers.find(({ above }) => promptTokens > above)?.rates ?? base;
		const listed = speed === "standard" ? 1 : multipliers[speed];
		const multiplier = listed ?? USUAL_MULTIPLIERS[speed];
		const rates = scaleRates(standard, multiplier * (inference_geo === "us" ? REGIONAL_MULTIPLIER : 1));
		if (listed !== undefined) return rates;
		const tier = `its ${speed} tier at ${multiplier} times the standard rates`;
		const estimate = rates.estimate ? `${rates.estimate}, and ${tier}` : `${model} is priced on ${tier}`;
		return createRates(rates, { estimate });
	}

	return {
		ratesFor,
		costOf({ model, time, speed, inference_geo, usage, web_searches = 0 }) {
			const rates = ratesFor({ model, time, speed, inference_geo, promptTokens: promptTokens(usage) });
			return rates && costWithSearches(usage, web_searches, rates);
		},
	};
}

/** The most tokens that the model takes in a prompt, or null where that is not known. The lookup is slow: keep the answer. */
export function contextWindow(model: string): number | null {
	return LONG_WINDOW_MARK.test(model) ? 1_000_000 : (new ListPrices().listed(model)?.(Date.now()).window ?? null);
}

function findTariffs(model: string, own: OwnPrices, list: ListPrices): TariffAt | null {
	const name = model.replace(LONG_WINDOW_MARK, "");
	// The API answers with a dated id, whatever name the user knows the model by.
	const undated = name.replace(/[-@]\d{4}-?\d\d-?\d\d$/, "");
	const id = [model, name, undated].find((id) => Object.hasOwn(own, id));
	const price = id === undefined ? undefined : own[id];
	if (!price) return list.listed(name) ?? list.estimated(name);
	const tariff = ownTariff(price);
	return () => tariff;
}
