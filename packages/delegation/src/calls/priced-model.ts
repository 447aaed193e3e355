import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import { NO_USAGE, promptTokens, type RequestRecord, type Usage } from "@fanmeter/events";
import { contextWindow, costOfUsage, type Lifetime, type Pricer, type Rates, writeRate } from "@fanmeter/metering";
import type { Model } from "../setup/options.js";
import type { Quote } from "./quote.js";

interface AnthropicOptions {
	speed?: string;
	thinking?: { type?: string; budgetTokens?: number };
	cacheControl?: { ttl?: string };
}

type Identity = Pick<RequestRecord, "request_id" | "time" | "session_id" | "agent_id">;

const DEFAULT_THINKING_TOKENS = 1024;
const listedWindows = new Map<string, number>();

/** A model with its options, what a call to it can cost, and what the run has learnt about it. */
export class PricedModel {
	readonly api: LanguageModelV3;
	readonly id: string;
	readonly priced: boolean;
	readonly speed: RequestRecord["speed"];
	/** Set when the options ask Anthropic to place a breakpoint itself. */
	readonly cacheControl: AnthropicOptions["cacheControl"];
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

	constructor(
		api: Model,
		readonly providerOptions: SharedV3ProviderOptions | undefined,
		pricer: Pricer,
	) {
		// The Anthropic provider also reads its options under whatever name it was given.
		const named = providerOptions?.[api.provider?.split(".")[0] ?? ""];
		const { speed, thinking, cacheControl } = { ...providerOptions?.anthropic, ...named } as AnthropicOptions;
		this.api = api as LanguageModelV3;
		this.id = api.modelId;
		this.speed = speed === "fast" ? "fast" : "standard";
		this.#pricer = pricer;
		// The provider adds the thinking budget to the output cap that it is given.
		this.thinkingTokens = thinking?.type === "enabled" ? (thinking.budgetTokens ?? DEFAULT_THINKING_TOKENS) : 0;
		this.cacheControl = cacheControl;
		this.priced = this.rates(0) !== null;
	}

	with(providerOptions: SharedV3ProviderOptions): PricedModel {
		return new PricedModel(this.api, providerOptions, this.#pricer);
	}

	/** Another model's prices, for a call that an earlier journal made to it. */
	named(modelId: string): PricedModel {
		return new PricedModel({ provider: this.api.provider, modelId } as Model, undefined, this.#pricer);
	}

	/** Infinity where it is not known. */
	get window(): number {
		if (!listedWindows.has(this.id)) listedWindows.set(this.id, contextWindow(this.id) ?? Infinity);
		return Math.min(listedWindows.get(this.id) as number, this.refusedTokens);
	}

	rates(tokens: number, time = Date.now()): Rates | null {
		const rates = this.#pricer.ratesFor({ model: this.id, time, promptTokens: tokens, speed: this.speed });
		// An estimate never backs a hard limit.
		return rates?.estimate ? null : rates;
	}

	get lifetime(): Lifetime {
		return this.cacheControl?.ttl === "1h" ? "1h" : "5m";
	}

	/** The worst case: the cache misses, the whole prompt is written to it, and it is in the dearest tier it can reach. */
	quote(promptBound: number, maxOutput: number): Quote {
		const time = Date.now();
		const tokens = promptBound + this.hiddenTokens;
		const rates = this.rates(tokens, time);
		const input = rates && Math.max(rates.input, writeRate(rates, this.lifetime));
		return {
			time,
			promptTokens: tokens,
			maxOutput,
			thinkingTokens: this.thinkingTokens,
			usdPerPromptToken: (input ?? 0) / 1e6,
			usdPerOutputToken: (rates?.output ?? 0) / 1e6,
		};
	}

	/** A prompt that missed the cache, as the provider would bill it. */
	uncachedPrompt(tokens: number): Usage {
		const rates = this.rates(tokens);
		if (!rates || writeRate(rates, this.lifetime) <= rates.input) return { ...NO_USAGE, input_tokens: tokens };
		return {
			...NO_USAGE,
			[`cache_write_${this.lifetime}_tokens`]: tokens,
		};
	}

	record({ request_id, time, session_id, agent_id }: Identity, usage: Usage, exact: boolean): RequestRecord {
		const { id: model, speed } = this;
		const record: RequestRecord = { request_id, time, session_id, agent_id, model, speed, usage, exact };
		const rates = this.rates(promptTokens(usage), time ?? undefined);
		if (rates) record.cost_usd = costOfUsage(usage, rates);
		if (!exact) record.estimated = true;
		return record;
	}
}
