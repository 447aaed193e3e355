import { promptTokens, type RequestRecord } from "@fanmeter/events";
import { listTariffs } from "./list-prices.js";
import { ownTariff, type PriceList } from "./own-prices.js";
import { costOfUsage, type Rates, ratesIn, type Tariff } from "./rates.js";

export interface RateQuery {
	model: string;
	/** Now, when it is left out or null. */
	time?: number | null;
	/** Picks the long-context tier. */
	promptTokens?: number;
	speed?: RequestRecord["speed"];
}

/** Both functions give null for a model, or a speed of one, that has no known price. */
export interface Pricer {
	ratesFor: (query: RateQuery) => Rates | null;
	/** What a request costs at these prices, whatever cost it states itself. */
	costOf: (record: Pick<RequestRecord, "model" | "time" | "speed" | "usage" | "web_searches">) => number | null;
}

type TariffAt = (time: number) => Tariff | null;

export function createPricer({ prices = {} }: { prices?: PriceList } = {}): Pricer {
	const byModel = new Map<string, TariffAt>();

	function ratesFor({ model, time, promptTokens = 0, speed = "standard" }: RateQuery): Rates | null {
		let tariffAt = byModel.get(model);
		if (!tariffAt) {
			tariffAt = findTariffs(model, prices);
			byModel.set(model, tariffAt);
		}
		const tariff = tariffAt(time ?? Date.now());
		return tariff && ratesIn(tariff, promptTokens, speed);
	}

	return {
		ratesFor,
		costOf({ model, time, speed, usage, web_searches = 0 }) {
			const rates = ratesFor({ model, time, speed, promptTokens: promptTokens(usage) });
			return rates && costOfUsage(usage, rates) + (web_searches * (rates.web_searches ?? 0)) / 1000;
		},
	};
}

function findTariffs(model: string, prices: PriceList): TariffAt {
	// "[1m]" asks for the long context window, and is no part of the model's name.
	const name = model.replace(/\[1m\]$/i, "");
	// The API answers with a dated id, whatever name the user knows the model by.
	const undated = name.replace(/[-@]\d{8}$/, "");
	const id = [model, name, undated].find((id) => Object.hasOwn(prices, id));
	const price = id === undefined ? undefined : prices[id];
	if (!price) return listTariffs(name) ?? (() => null);
	const tariff = ownTariff(price);
	return () => tariff;
}
