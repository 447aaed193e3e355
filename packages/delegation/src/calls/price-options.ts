import { type RequestRecord, speedOfTier } from "@fanmeter/events";
import type { CallSettings } from "../setup/call-settings.js";
import type { Model, ProviderOptions } from "../setup/sdk-types.js";

/** How a call is served, which sets its rates. */
export type Service = Pick<RequestRecord, "speed" | "inference_geo">;

/** What the options say that bears on a call's price. */
export interface PriceOptions {
	service: Service;
	cacheControl: { ttl?: string } | undefined;
	/** Output that the provider adds to the cap that it is given. */
	thinkingTokens: number;
	/** The provider may answer with another model, whose price is not this one's. */
	hasFallbacks: boolean;
}

interface Options {
	speed?: string;
	serviceTier?: string;
	service_tier?: string;
	sharedRequestType?: string;
	inferenceGeo?: string;
	thinking?: { type?: string; budgetTokens?: number };
	cacheControl?: { ttl?: string };
	fallbacks?: unknown;
	models?: unknown;
}

/** The providers that read a maker's options, whatever name they were given. */
const READERS: Record<string, RegExp> = {
	anthropic: /anthropic|messages|bedrock/,
	openai: /openai|azure|responses|chat/,
	google: /google|generative|vertex/,
};
const DEFAULT_THINKING_TOKENS = 1024;
/** For `reasoning`, Anthropic's provider gives a model without adaptive thinking this share of its largest reply. */
const THINKING_SHARES = { minimal: 0.02, low: 0.1, medium: 0.3, high: 0.6, xhigh: 0.9, max: 0.95 };
const LARGEST_BUDGETED_REPLY = 64_000;

export function readPriceOptions(model: Model, given: ProviderOptions = {}, settings: CallSettings = {}): PriceOptions {
	const isKnown = Object.values(READERS).some((reader) => reader.test(model.provider));
	const isRead = (name: string): boolean => !isKnown || (READERS[name]?.test(model.provider) ?? true);
	const read = Object.keys(given).filter(isRead);
	const options: Options = Object.assign({}, ...read.map((name) => given[name]));
	const { speed, serviceTier, service_tier, sharedRequestType, inferenceGeo, thinking, cacheControl } = options;
	const tier = speed === "fast" ? speed : (serviceTier ?? service_tier ?? sharedRequestType);
	const share = THINKING_SHARES[settings.reasoning as "low"];
	const isBudgeted = share && model.specificationVersion === "v4" && needsThinkingBudget(model.modelId);
	const impliedTokens = isBudgeted && !thinking ? share * LARGEST_BUDGETED_REPLY : 0;
	return {
		service: { speed: speedOfTier(tier), ...(inferenceGeo === "us" && { inference_geo: "us" }) },
		cacheControl,
		thinkingTokens: thinking?.type === "enabled" ? (thinking.budgetTokens ?? DEFAULT_THINKING_TOKENS) : impliedTokens,
		hasFallbacks: Boolean(options.fallbacks ?? options.models),
	};
}

/** Claude before 4.6, which has no adaptive thinking. */
export function needsThinkingBudget(modelId: string): boolean {
	return /claude-(3|[a-z]+-4(?![-.]([6-9]|\d\d)(?!\d)))/.test(modelId);
}
