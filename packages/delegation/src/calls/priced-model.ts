import type { LanguageModelV3 } from "@ai-sdk/provider";
import { NO_USAGE, promptTokens, type RequestRecord, type Usage } from "@fanmeter/events";
import { contextWindow, costWithSearches, type Lifetime, type Pricer, type Rates, writeRate } from "@fanmeter/metering";
import type { Serving } from "@fanmeter/metering/sdk";
import type { CallSettings } from "../setup/call-settings.js";
import type { Model, ProviderOptions } from "../setup/sdk-types.js";
import { type PriceOptions, readPriceOptions, type Service } from "./price-options.js";
import type { Quote } from "./quote.js";

type Identity = Pick<RequestRecord, "request_id" | "time" | "session_id" | "agent_id">;

/** From the cheapest. */
const SPEEDS: Service["speed"][] = ["flex", "standard", "fast", "ultrafast"];
const listedWindows = new Map<string, number>();

/** A model with its options, what a call to it can cost, and what the run has learnt about it. */
export class PricedModel {
	readonly api: LanguageModelV3;
	readonly id: string;
	/** Why no limit in dollars can hold for it, if none can. */
	readonly unpriced: string | undefined;
	/** Set when the options ask Anthropic to place a breakpoint itself. */
	readonly cacheControl: PriceOptions["cacheControl"];
	/** How long its last response took to begin. */
	firstTokenMs = 0;
	/** Added to every bound once it has billed a prompt above ours, as a gateway does that adds a prompt of its own. */
	hiddenTokens = 0;
	/** Output that it may bill on top of the cap: a thinking budget, or as much as it once passed the cap with. */
	thinkingTokens: number;
	refusesReasoning = false;
	/** The smallest prompt that it has refused as too long. */
	refusedTokens = Infinity;
	readonly #pricer: Pricer;
	readonly #hasFallbacks: boolean;
	/** What the options ask for. A call for the flex tier may be served at the standard one, so that is not assumed. */
	readonly #asked: Service;
	/** The same, or dearer once a reply has stated so, as it does for an account whose default is dearer. */
	#dearest: Service;

	constructor(
		api: Model,
		readonly providerOptions: ProviderOptions | undefined,
		readonly settings: CallSettings | undefined,
		pricer: Pricer,
	) {
		const { service, cacheControl, thinkingTokens, hasFallbacks } = readPriceOptions(api, providerOptions, settings);
		this.api = api as LanguageModelV3;
		this.id = api.modelId;
		this.#pricer = pricer;
		this.#hasFallbacks = hasFallbacks;
		this.#asked = this.#dearest = dearer(service, { speed: "standard" });
		this.thinkingTokens = thinkingTokens;
		this.cacheControl = cacheControl;
		this.unpriced = this.explainUnpriced(0);
	}

	with(providerOptions: ProviderOptions | undefined, settings: CallSettings | undefined): PricedModel {
		return new PricedModel(this.api, providerOptions, settings, this.#pricer);
	}

	/** Another model's prices, for a call that an earlier journal made to it. */
	named(modelId: string): PricedModel {
		return new PricedModel({ provider: this.api.provider, modelId } as Model, undefined, undefined, this.#pricer);
	}

	/** Infinity where it is not known. */
	get window(): number {
		if (!listedWindows.has(this.id)) listedWindows.set(this.id, contextWindow(this.id) ?? Infinity);
		return Math.min(listedWindows.get(this.id) as number, this.refusedTokens);
	}

	get lifetime(): Lifetime {
		return this.cacheControl?.ttl === "1h" ? "1h" : "5m";
	}

	/** Null for an estimate too, which never backs a hard limit. */
	rates(tokens: number, time = Date.now(), { speed, inference_geo } = this.#dearest): Rates | null {
		const rates = this.#pricer.ratesFor({ model: this.id, time, promptTokens: tokens, speed, inference_geo });
		return rates?.estimate || this.#hasFallbacks ? null : rates;
	}

	/** Undefined if a prompt of this size has a price. */
	explainUnpriced(tokens: number): string | undefined {
		if (this.rates(tokens)) return undefined;
		const estimate = this.#pricer.ratesFor({ model: this.id, promptTokens: tokens, ...this.#dearest })?.estimate;
		const detail = this.#hasFallbacks
			? "its options let another model answer"
			: estimate && `${estimate}, as an estimate`;
		return `"${this.id}" has no known price${detail ? ` (${detail})` : ""}`;
	}

	noteServing(serving: Serving): void {
		if (serving.speed || serving.inference_geo) this.#dearest = dearer(this.#dearest, serving);
	}

	/** The worst case: the cache misses, the whole prompt is written to it, and it is in the dearest tier it can reach. */
	quote(promptBound: number, maxOutput: number, feesUsd = 0): Quote {
		const time = Date.now();
		const tokens = promptBound + this.hiddenTokens;
		const rates = this.rates(tokens, time);
		const input = rates && Math.max(rates.input, writeRate(rates, this.lifetime));
		return {
			time,
			promptTokens: tokens,
			maxOutput,
			thinkingTokens: this.thinkingTokens,
			isPriced: rates !== null,
			usdPerPromptToken: (input ?? 0) / 1e6,
			usdPerOutputToken: (rates?.output ?? 0) / 1e6,
			feesUsd,
		};
	}

	/** A prompt that missed the cache, as the provider would bill it. */
	uncachedPrompt(tokens: number): Usage {
		const rates = this.rates(tokens);
		if (!rates || writeRate(rates, this.lifetime) <= rates.input) return { ...NO_USAGE, input_tokens: tokens };
		return { ...NO_USAGE, [`cache_write_${this.lifetime}_tokens`]: tokens };
	}

	/** At the tier that the reply states, or else at the one that was asked for. A call with no count is taken at the dearest. */
	record(identity: Identity, usage: Usage, exact: boolean, serving: Serving = {}): RequestRecord {
		const { request_id, time, session_id, agent_id } = identity;
		const assumed = exact ? this.#asked : this.#dearest;
		const speed = serving.speed ?? assumed.speed;
		const record: RequestRecord = { request_id, time, session_id, agent_id, model: this.id, speed, usage, exact };
		if (serving.inference_geo ?? assumed.inference_geo) record.inference_geo = "us";
		if (serving.web_searches) record.web_searches = serving.web_searches;
		const rates = this.rates(promptTokens(usage), time ?? undefined, record);
		if (rates) record.cost_usd = costWithSearches(usage, record.web_searches ?? 0, rates);
		if (!exact) record.estimated = true;
		return record;
	}

	/** With whatever rates the pricer has, listed or not. */
	estimateUsd(record: RequestRecord): number {
		return this.#pricer.costOf(record) ?? 0;
	}
}

function dearer(service: Service, { speed = service.speed, inference_geo = service.inference_geo }: Serving): Service {
	return { speed: SPEEDS.indexOf(speed) > SPEEDS.indexOf(service.speed) ? speed : service.speed, inference_geo };
}
