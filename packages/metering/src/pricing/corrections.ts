// What the price library lacks, as of December 2026. A row goes once the library has it.
import { completeRates } from "./own-prices.js";
import { type Rates, scaleRates, type Tariff } from "./rates.js";

/** Dollars a million tokens. Each has a window of a million tokens at one price. */
const NEWER_MODELS: Record<string, Pick<Rates, "input" | "output" | "cache_read">> = {
	"claude-opus-5-6": { input: 4, output: 20, cache_read: 0.2 },
	"claude-sonnet-5-6": { input: 2, output: 10, cache_read: 0.1 },
	"claude-fable-5-2": { input: 8, output: 40, cache_read: 0.2 },
};
const NEWER_WINDOW = 1_000_000;
const WEB_SEARCHES_USD = 10;

const FAST_MODES = [
	{ models: /opus-4[-.][67](?!\d)/, multiplier: 6 },
	{ models: /opus-(4[-.]8|5([-.][56])?)(?![-.]?\d{1,2}(?!\d))/, multiplier: 2 },
	// OpenAI's priority tier, by the price library's own ids.
	{ models: /^gpt-5\.5$/, multiplier: 2.5 },
	{ models: /^gpt-5-mini$/, multiplier: 1.8 },
	{ models: /^gpt-(5(\.[124])?|5\.3-codex|5\.4-mini|5\.6-\w+|6-astra)$/, multiplier: 2 },
];

/** Past 200,000 tokens these pay twice for the prompt and half as much again for the output, on every cloud. */
const TIERED_MODELS = /claude-4-sonnet|sonnet-4([-.][05])?(?![-.]?\d{1,2}(?!\d))/;
const LONG_PROMPT = 200_000;

/** What keeping inference in one region costs, at Anthropic and on Bedrock alike. */
export const REGIONAL_MULTIPLIER = 1.1;

/** A model that is newer than the library, under any cloud's or gateway's spelling. */
export function findNewerModel(model: string): { tariff: Tariff; window: number } | null {
	const id = /claude-[a-z]+-\d+[-.]\d{1,2}(?!\d)/.exec(model)?.[0].replace(".", "-") ?? "";
	const listed = NEWER_MODELS[id];
	if (!listed) return null;
	const rates = completeRates({ ...listed, web_searches: WEB_SEARCHES_USD });
	const regional = /(^|\/)(?!global\.)([a-z-]+\.)?anthropic\./.test(model);
	const base = regional ? scaleRates(rates, REGIONAL_MULTIPLIER) : rates;
	return { tariff: correctTariff(id, { base, tiers: [] }), window: NEWER_WINDOW };
}

export function correctTariff(id: string, { base, tiers }: Pick<Tariff, "base" | "tiers">): Tariff {
	const long = { above: LONG_PROMPT, rates: { ...scaleRates(base, 2), output: base.output * 1.5 } };
	return {
		base,
		tiers: tiers.length === 0 && TIERED_MODELS.test(id) ? [long] : tiers,
		fastMultiplier: FAST_MODES.find(({ models }) => models.test(id))?.multiplier,
	};
}
