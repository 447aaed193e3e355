import { speedOfTier } from "@fanmeter/events";
import { calcPrice, findProvider, type PriceCalculation, type Provider } from "@pydantic/genai-prices";
import { correctTariff } from "./corrections.js";
import { isBedrockId, parseModelName } from "./model-name.js";
import { createRates, type Rates, type Tariff, type TariffAt } from "./rates.js";

// Off-peak discounts begin and end on the hour or half hour.
const PERIOD_MS = 30 * 60_000;
const MAKERS = ["anthropic", "openai", "google"];
const SIZES = ["lite", "mini", "nano"];

/** The price library's data: what it was installed with, or a later copy that it published. */
export class PriceLibrary {
	readonly #published: Provider[] | undefined;

	constructor(published?: Provider[]) {
		this.#published = published;
	}

	/** The models that the makers of Claude, GPT and Gemini list. */
	makersIds(): string[] {
		return MAKERS.flatMap((id) => this.#provider(id)?.models.map(({ id }) => id) ?? []);
	}

	/** A model's prices over time, or null when it has none. A lookup is slow, so each period's is kept. */
	tariffs(model: string): TariffAt | null {
		const provider = this.#provider(findProviderId(model));
		const lookUp = (time: number, priceContext?: Record<string, string>): PriceCalculation | null =>
			provider ? calcPrice({}, model, { provider, timestamp: new Date(time), priceContext }) : null;
		const current = lookUp(Date.now());
		// An entry that lists no token price is unknown, not free.
		if (current?.model_price.input_mtok === undefined || !isSameModel(model, current.model.id)) return null;

		// The library dates a tier from the day that it was added, so today's multiple is taken for all time.
		const multipliers: Tariff["multipliers"] = {};
		for (const { when, prices } of current.model.price_variants ?? []) {
			if (!when.service_tier || prices.input_mtok === undefined) continue;
			const tier = lookUp(Date.now(), when) ?? current;
			const multiple = ratesAt(tier, 0).input / ratesAt(current, 0).input;
			if (multiple !== 1 && multiple > 0) multipliers[speedOfTier(when.service_tier)] = multiple;
		}

		const periodAt = findPeriods(current);
		const byPeriod = new Map<number, Tariff>();
		return (time) => {
			const period = periodAt(time);
			if (!byPeriod.has(period)) byPeriod.set(period, toTariff(lookUp(time) ?? current, multipliers));
			return byPeriod.get(period) as Tariff;
		};
	}

	#provider(id: string | undefined): Provider | undefined {
		if (this.#published) return this.#published.find((provider) => provider.id === id);
		return id === undefined ? undefined : findProvider({ providerId: id });
	}
}

/** Bedrock's and OpenRouter's spellings, and Codex's first model, are only found under their own provider. */
function findProviderId(model: string): string | undefined {
	if (isBedrockId(model)) return "aws";
	if (model.startsWith("codex-")) return "openai";
	return model.startsWith("anthropic/") ? "openrouter" : findProvider({ modelId: model.toLowerCase() })?.id;
}

/** The library matches many ids by their start, which would price `claude-opus-4-10` as `claude-opus-4-1`. */
function isSameModel(model: string, listedId: string): boolean {
	const [asked, listed] = [parseModelName(model), parseModelName(listedId)];
	if (!asked || !listed) return true;
	const isSmaller = SIZES.some((size) => asked.words.includes(size) && !listed.words.includes(size));
	const isLater = listed.minor > 0 && asked.major === listed.major && asked.minor > listed.minor;
	return !isSmaller && !isLater;
}

/** Numbers the stretches of time in which the model's price does not change. */
function findPeriods({ model }: PriceCalculation): (time: number) => number {
	const constraints = Array.isArray(model.prices) ? model.prices.flatMap(({ constraint }) => constraint ?? []) : [];
	const changes = Float64Array.from(
		constraints.flatMap((constraint) => ("start_date" in constraint ? Date.parse(constraint.start_date) : [])),
	);
	return changes.length === constraints.length
		? (time) => countUpTo(changes, time)
		: (time) => Math.floor(time / PERIOD_MS);
}

function countUpTo(times: Float64Array, last: number): number {
	let count = 0;
	for (let at = 0; at < times.length; at++) if ((times[at] as number) <= last) count++;
	return count;
}

function toTariff(listed: PriceCalculation, multipliers: Tariff["multipliers"]): Tariff {
	const { model, model_price: prices } = listed;
	const starts = Object.values(prices).flatMap((price) =>
		typeof price === "object" ? price.tiers.map(({ start }) => start) : [],
	);
	return correctTariff(model.id, {
		tiers: [...new Set(starts)].sort((a, b) => b - a).map((above) => ({ above, rates: ratesAt(listed, above + 1) })),
		base: ratesAt(listed, 0),
		multipliers,
		window: model.context_window,
	});
}

function ratesAt({ provider, model, model_price: prices }: PriceCalculation, promptTokens: number): Rates {
	const rate = (key: string): number | undefined => {
		const price = prices[key];
		return typeof price === "object"
			? (price.tiers.findLast(({ start }) => promptTokens > start)?.price ?? price.base)
			: price;
	};
	const input = rate("input_mtok") ?? 0;
	const write = rate("cache_write_mtok") ?? input;
	const isResoldClaude = provider.id !== "anthropic" && model.id.includes("claude");
	return createRates({
		input,
		cache_write_5m: write,
		// Some resellers' entries leave out Claude's 1-hour price.
		cache_write_1h: rate("cache_write_1h_mtok") ?? (isResoldClaude ? 2 * input : write),
		cache_read: rate("cache_read_mtok") ?? input,
		output: rate("output_mtok") ?? 0,
		web_searches: rate("web_searches_kcount"),
	});
}
