import type { Provider } from "@pydantic/genai-prices";
import { ALIASES, findNewerModel, NEWER_IDS, REGIONAL_MULTIPLIER } from "./corrections.js";
import { PriceLibrary } from "./library-prices.js";
import { bareId, isRegionalId } from "./model-name.js";
import { createRates, mapTariff, scaleRates, type Tariff, type TariffAt } from "./rates.js";
import { rankRelatives } from "./relatives.js";

/** List prices: from the library's published data if there is any, then from the installed library, then from our table. */
export class ListPrices {
	readonly #libraries: PriceLibrary[];

	constructor(published?: Provider[]) {
		this.#libraries = [...(published ? [new PriceLibrary(published)] : []), new PriceLibrary()];
	}

	/** Null for a model that is not listed. */
	listed(model: string): TariffAt | null {
		const bare = bareId(model);
		const makers = this.#find(bare);
		const resellers = bare === model ? null : this.#find(model);
		if (!resellers || !makers) return resellers ?? (makers && inRegionOf(model, makers));
		// A reseller's entry has no tiers of service.
		return derive(resellers, (tariff) => ({ ...tariff, multipliers: makers(Date.now()).multipliers }));
	}

	/** The prices of the model's nearest relative, marked as an estimate. Of several that are equally near, the dearest. */
	estimated(model: string): TariffAt | null {
		const eras = ALIASES.get(model)?.flatMap(({ since, id }) => {
			const tariffAt = this.#pricedAs(model, id);
			return tariffAt ? { since, tariffAt } : [];
		});
		const [latest] = eras ?? [];
		if (eras && latest) return (time) => (eras.find(({ since }) => time >= since) ?? latest).tariffAt(time);

		const ids = [...this.#libraries.flatMap((library) => library.makersIds()), ...NEWER_IDS];
		const output = (tariffAt: TariffAt): number => tariffAt(Date.now()).base.output;
		for (const group of rankRelatives(model, ids)) {
			const [dearest] = group.flatMap((id) => this.#pricedAs(model, id) ?? []).sort((a, b) => output(b) - output(a));
			if (dearest) return inRegionOf(model, dearest);
		}
		return null;
	}

	#pricedAs(model: string, relative: string): TariffAt | null {
		const tariffAt = this.listed(relative);
		const estimate = `${model} is priced as ${relative}`;
		return tariffAt && derive(tariffAt, (tariff) => mapTariff(tariff, (rates) => createRates(rates, { estimate })));
	}

	#find(model: string): TariffAt | null {
		for (const library of this.#libraries) {
			const tariffAt = library.tariffs(model);
			if (tariffAt) return tariffAt;
		}
		const newer = model === bareId(model) ? findNewerModel(model) : null;
		return newer && (() => newer);
	}
}

function inRegionOf(model: string, tariffAt: TariffAt): TariffAt {
	if (!isRegionalId(model)) return tariffAt;
	return derive(tariffAt, (tariff) => mapTariff(tariff, (rates) => scaleRates(rates, REGIONAL_MULTIPLIER)));
}

/** Changes each period's tariff once. */
function derive(tariffAt: TariffAt, change: (tariff: Tariff) => Tariff): TariffAt {
	const changed = new Map<Tariff, Tariff>();
	return (time) => {
		const original = tariffAt(time);
		if (!changed.has(original)) changed.set(original, change(original));
		return changed.get(original) as Tariff;
	};
}
