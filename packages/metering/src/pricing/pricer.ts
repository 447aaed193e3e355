import { promptTokens, type RequestRecord } from "@fanmeter/events";
import { REGIONAL_MULTIPLIER } from "./corrections.js";
import { listTariffs, listWindow } from "./list-prices.js";
import { ownTariff, type PriceList } from "./own-prices.js";
import { costWithSearches, type Rates, scaleRates, type Tariff } from "./rates.js";

export interface RateQuery {
	model: string;
	/** Now, when it is left out or null. */
	time?: number | null;
	/** Picks the long-context tier. */
	promptTokens?: number;
	speed?: RequestRecord["speed"];
	inference_geo?: RequestRecord["inference_geo"];
}

/** Both functions give null for a model, or a speed of one, that has no known price. */
export interface Pricer {
	ratesFor: (query: RateQuery) => Rates | null;
	/** What a request costs at these prices, whatever cost it states itself. */
	costOf: (
		record: Pick<RequestRecord, "model" | "time" | "speed" | "usage" | "web_searches" | "inference_geo">,
	) => number | null;
}

/** It asks for the long context window, and is no part of the model's name. */
const LONG_WINDOW_MARK = /\[1m\]$/i;

type TariffAt = (time: number) => Tariff | null;

export function createPricer({ prices = {} }: { prices?: PriceList } = {}): Pricer {
	const byModel = new Map<string, TariffAt>();

	function ratesFor({ model, time, promptTokens = 0, speed, inference_geo }: RateQuery): Rates | null {
		let tariffAt = byModel.get(model);
		if (!tariffAt) {
			tariffAt = findTariffs(model, prices);
			byModel.set(model, tariffAt);
		}
		const tariff = tariffAt(time ?? Date.now());
		const speedFactor = speed === "fast" ? tariff?.fastMultiplier : 1;
		if (!tariff || speedFactor === undefined) return null;
		const rates = tariff.tiers.find(({ above }) => promptTokens > above)?.rates ?? tariff.base;
		return scaleRates(rates, speedFactor * (inference_geo === "us" ? REGIONAL_MULTIPLIER : 1));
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
	return LONG_WINDOW_MARK.test(model) ? 1_000_000 : listWindow(model);
}

function findTariffs(model: string, prices: PriceList): TariffAt {
	const name = model.replace(LONG_WINDOW_MARK, "");
	// The API answers with a dated id, whatever name the user knows the model by.
	const undated = name.replace(/[-@]\d{8}$/, "");
	const id = [model, name, undated].find((id) => Object.hasOwn(prices, id));
	const price = id === undefined ? undefined : prices[id];
	if (!price) return listTariffs(name) ?? (() => null);
	const tariff = ownTariff(price);
	return () => tariff;
}
