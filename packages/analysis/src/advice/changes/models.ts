import type { Pricer } from "@fanmeter/metering";
import { copyTerms, type Terms } from "./packed.js";
import { changeTerms } from "./requests.js";
import type { Replay } from "./types.js";

/** Each maker's classes of model: its newest, and those of the next class down. The first match holds. */
const CLASSES: { models: RegExp; newest: string[]; below: string[] }[] = [
	{ models: /claude-fable/, newest: ["claude-fable-5-2"], below: ["claude-opus-5-6"] },
	{ models: /claude-opus/, newest: ["claude-opus-5-6"], below: ["claude-sonnet-5-6"] },
	{ models: /claude-sonnet/, newest: ["claude-sonnet-5-6"], below: ["claude-haiku-5-5", "claude-haiku-4-5"] },
	{ models: /claude-haiku/, newest: ["claude-haiku-5-5"], below: [] },
	{ models: /gpt-[5-9].*(mini|nano|luna)/, newest: ["gpt-6-luna"], below: [] },
	{ models: /gpt-[5-9].*astra/, newest: ["gpt-6.3-astra", "gpt-6-astra"], below: ["gpt-6.2-sol", "gpt-6.1-sol"] },
	{ models: /gpt-[5-9]/, newest: ["gpt-6.2-sol", "gpt-6.1-sol"], below: ["gpt-6-luna"] },
	{ models: /gemini-.*-pro/, newest: ["gemini-3.1-pro-preview"], below: ["gemini-3-flash-preview"] },
];
/** A model at less than this share of another's price is more than one step below it. */
const SMALLEST_STEP = 0.2;
/** From Opus 4.7 on, Claude makes about 30% more tokens of the same text. */
const EARLIER_TOKENISER = /claude-(3|(opus|sonnet|haiku)-4(?![-.][7-9](?!\d)))/;
const LATER_TOKENS = 1.3;

/** The maker's newest model of the same class that has a listed price, if that is newer. */
export function findCurrentModel(model: string, pricer: Pricer): string | null {
	const current = CLASSES.find(({ models }) => models.test(model))?.newest.find((name) => isListed(name, pricer));
	return current && versionOf(current) > versionOf(model) ? current : null;
}

/** The next class down or, where that is a leap, the current model of the same class. */
export function findCheaperModel(model: string, pricer: Pricer): string | null {
	const price = (name: string): number => pricer.ratesFor({ model: name })?.input ?? Number.NaN;
	const below = CLASSES.find(({ models }) => models.test(model))?.below ?? [];
	const isOneStep = (other: string | null): boolean =>
		other !== null && isListed(other, pricer) && price(other) >= SMALLEST_STEP * price(model);
	return [...below, findCurrentModel(model, pricer)].find(isOneStep) ?? null;
}

export function isModel({ model }: Terms, name: string | undefined): boolean {
	return name !== undefined && model.includes(name);
}

export function tokensFor(from: string, to: string): number {
	const density = (model: string): number =>
		model.includes("claude") && !EARLIER_TOKENISER.test(model) ? LATER_TOKENS : 1;
	return density(to) / density(from);
}

/** Puts the requests that `moves` picks on another model, with as many tokens as that makes of the same text. */
export function changeModel(replay: Replay, model: string, moves: (terms: Terms) => boolean): void {
	const { requests, history } = replay;
	if (!history.pricer.ratesFor({ model })) return;
	let terms: Terms | undefined;
	let scale = 1;
	for (const request of requests) {
		if (request.terms !== terms) scale = moves(request.terms) ? tokensFor(request.terms.model, model) : 1;
		terms = request.terms;
		if (scale === 1) continue;
		replay.scale = scale;
		request.prompt = Math.round(request.prompt * scale);
		request.output = Math.round(request.output * scale);
		request.thinking = Math.round(request.thinking * scale);
		request.thinkingCarried = Math.round(request.thinkingCarried * scale);
		if (request.read > 0) request.read = Math.round(request.read * scale);
	}
	changeTerms(requests, (terms) => (moves(terms) ? onModel(terms, model, history.pricer) : terms));
}

/** At today's price, since that is what the change would be made at. */
export function onModel(terms: Terms, model: string, pricer: Pricer): Terms {
	const speed = pricer.ratesFor({ model, speed: terms.speed }) ? terms.speed : "standard";
	return copyTerms(terms, { model, speed, time: null });
}

function isListed(model: string, pricer: Pricer): boolean {
	const rates = pricer.ratesFor({ model });
	return rates !== null && rates.estimate === undefined;
}

function versionOf(model: string): number {
	const [, major = "0", minor = "0"] = /(?:claude|gpt|gemini)\D*(\d+)(?:[-.](\d{1,2})(?!\d))?/.exec(model) ?? [];
	return Number(major) * 100 + Number(minor);
}
