// What the price library lacks, as of January 2027. A row goes once the library has it.
import { type ModelName, parseModelName } from "./model-name.js";
import { completeRates } from "./own-prices.js";
import { createRates, type Rates, scaleRates, type Tariff } from "./rates.js";

type TokenRates = Pick<Rates, "input" | "output" | "cache_read">;

const WEB_SEARCHES_USD = 10;
const GPT_LONG_PROMPT = 272_000;

/** Dollars a million tokens. */
const NEWER_MODELS: Record<string, Tariff> = {
	"claude-opus-5-6": claude({ input: 4, output: 20, cache_read: 0.2 }),
	"claude-sonnet-5-6": claude({ input: 2, output: 10, cache_read: 0.1 }),
	"claude-fable-5-2": claude({ input: 8, output: 40, cache_read: 0.2 }),
	"gpt-6.2-astra": gpt("gpt-6.2-astra", { input: 8, output: 40, cache_read: 0.4 }),
	"gpt-6.2-sol": gpt("gpt-6.2-sol", { input: 2, output: 10, cache_read: 0.1 }),
	"gpt-6.1-terra": gpt("gpt-6.1-terra", { input: 1, output: 5, cache_read: 0.05 }),
	"gpt-5.6-cyber": { ...gpt("gpt-5.6-cyber", { input: 12.5, output: 75, cache_read: 1.25 }), multipliers: {} },
	"gemini-4-neon": {
		base: createRates({ input: 3, output: 15, cache_read: 0.15, cache_write_5m: 3, cache_write_1h: 3 }),
		tiers: [],
		multipliers: {},
	},
};

export const NEWER_IDS = Object.keys(NEWER_MODELS);

/** Codex's names for whichever model does a job, and what users report that they stood for, latest first. */
export const ALIASES = new Map([
	["gpt-daybreak-blue-latest", [{ since: 0, id: "gpt-5.6-sol" }]],
	["gpt-daybreak-red-latest", [{ since: 0, id: "gpt-5.6-cyber" }]],
	[
		"codex-auto-review",
		[
			{ since: Date.UTC(2026, 6, 31), id: "gpt-5.6-luna" },
			{ since: 0, id: "gpt-5.5" },
		],
	],
]);

/** The library has OpenAI's tiers, but not Anthropic's fast mode. */
const FAST_MODES = [
	{ models: /opus-4[-.][67](?!\d)/, fast: 6 },
	{ models: /opus-(4[-.]8|5([-.][56])?)(?![-.]?\d{1,2}(?!\d))|fable-5[-.]2(?!\d)/, fast: 2 },
];

/** Past 200,000 tokens these pay the long-context rates, on every cloud. */
const TIERED_MODELS = /claude-4-sonnet|sonnet-4([-.][05])?(?![-.]?\d{1,2}(?!\d))/;
const CLAUDE_LONG_PROMPT = 200_000;

/** What keeping inference in one region costs, at Anthropic and on Bedrock alike. */
export const REGIONAL_MULTIPLIER = 1.1;

export function findNewerModel(model: string): Tariff | null {
	const spell = (name: ModelName | null): string => [name?.line, name?.major, name?.minor, name?.words].join();
	const wanted = spell(parseModelName(model));
	const [id, tariff] = Object.entries(NEWER_MODELS).find(([id]) => spell(parseModelName(id)) === wanted) ?? [];
	return id && tariff ? correctTariff(id, tariff) : null;
}

export function correctTariff(id: string, tariff: Tariff): Tariff {
	const { base, tiers, multipliers } = tariff;
	const lacksTier = tiers.length === 0 && TIERED_MODELS.test(id);
	return {
		...tariff,
		tiers: lacksTier ? [{ above: CLAUDE_LONG_PROMPT, rates: longContextRates(base) }] : tiers,
		multipliers: { ...multipliers, fast: multipliers.fast ?? FAST_MODES.find(({ models }) => models.test(id))?.fast },
	};
}

/** Twice as much for the prompt, and half as much again for the output. */
function longContextRates(base: Rates): Rates {
	return createRates(scaleRates(base, 2), { output: base.output * 1.5 });
}

function claude(rates: TokenRates): Tariff {
	const base = completeRates({ ...rates, web_searches: WEB_SEARCHES_USD });
	return { base, tiers: [], multipliers: {}, window: 1_000_000 };
}

function gpt(id: string, rates: TokenRates): Tariff {
	const base = completeRates({ ...rates, cache_write_1h: rates.input * 1.25, web_searches: WEB_SEARCHES_USD });
	const estimate = `${id} is priced above 272,000 tokens as the GPT models before it`;
	const long = { above: GPT_LONG_PROMPT, rates: createRates(longContextRates(base), { estimate }) };
	return { base, tiers: [long], multipliers: { fast: 2, flex: 0.5 } };
}
