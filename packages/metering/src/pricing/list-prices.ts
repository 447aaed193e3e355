import { calcPrice, type PriceCalculation } from "@pydantic/genai-prices";
import { correctTariff, findNewerModel } from "./corrections.js";
import type { Rates, Tariff } from "./rates.js";

// Off-peak discounts begin and end on the hour or half hour.
const PERIOD_MS = 30 * 60_000;

/** A model's list prices over time, or null when it has none. A lookup is slow, so each period's is kept. */
export function listTariffs(model: string): ((time: number) => Tariff | null) | null {
	const newer = findNewerModel(model);
	if (newer) return () => newer.tariff;
	const current = lookUp(model, Date.now());
	if (!current) return null;
	if (!Array.isArray(current.model.prices)) {
		const constant = toTariff(current);
		return () => constant;
	}
	const constraints = current.model.prices.flatMap(({ constraint }) => constraint ?? []);
	const changes = constraints.flatMap((constraint) =>
		"start_date" in constraint ? Date.parse(constraint.start_date) : [],
	);
	const periodAt = (time: number): number =>
		changes.length === constraints.length
			? changes.reduce((past, change) => past + Number(change <= time), 0)
			: Math.floor(time / PERIOD_MS);
	const byPeriod = new Map<number, Tariff | null>();
	return (time) => {
		const period = periodAt(time);
		if (!byPeriod.has(period)) byPeriod.set(period, toTariff(lookUp(model, time) ?? current));
		return byPeriod.get(period) ?? null;
	};
}

/** The most tokens that a prompt may have, or null where that is not known. */
export function listWindow(model: string): number | null {
	return findNewerModel(model)?.window ?? lookUp(model, Date.now())?.model.context_window ?? null;
}

function lookUp(model: string, time: number): PriceCalculation | null {
	const timestamp = new Date(time);
	const listed = calcPrice({}, model, { providerId: findProviderId(model), timestamp });
	// The price data lacks some of Vertex's spellings, and the prefixes that gateways add.
	const bare = /(?:^|\/)((?:claude-|gemini-|gpt-\d|o\d)[^/]*)$/.exec(model)?.[1]?.replace("@", "-");
	return listed ?? (bare === undefined ? null : calcPrice({}, bare, { timestamp }));
}

/** Bedrock's and OpenRouter's spellings, and Codex's first model, are only found under their own provider. */
function findProviderId(model: string): string | undefined {
	if (/(^|[./])anthropic\./.test(model)) return "aws";
	if (model.startsWith("codex-")) return "openai";
	return model.startsWith("anthropic/") ? "openrouter" : undefined;
}

function toTariff(listed: PriceCalculation): Tariff | null {
	const { model, model_price: prices } = listed;
	// An entry that lists no token price is unknown, not free.
	if (prices.input_mtok === undefined) return null;
	const starts = Object.values(prices).flatMap((price) =>
		typeof price === "object" ? price.tiers.map(({ start }) => start) : [],
	);
	return correctTariff(model.id, {
		tiers: [...new Set(starts)].sort((a, b) => b - a).map((above) => ({ above, rates: ratesAt(listed, above + 1) })),
		base: ratesAt(listed, 0),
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
	return {
		input,
		cache_write_5m: write,
		// Some resellers' entries leave out Claude's 1-hour price.
		cache_write_1h: rate("cache_write_1h_mtok") ?? (isResoldClaude ? 2 * input : write),
		cache_read: rate("cache_read_mtok") ?? input,
		output: rate("output_mtok") ?? 0,
		web_searches: rate("web_searches_kcount"),
	};
}
