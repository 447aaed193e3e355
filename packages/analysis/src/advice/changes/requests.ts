import { type DayRange, inRange, type Pricer, promptUsd, type Rates } from "@fanmeter/metering";
import { coldRead, type Step, writtenTokens } from "../replay/steps.js";
import type { PackedThread, Request, Terms } from "./packed.js";

export const HIT = -1;
const ALL = 2 ** 30 - 1;

const FLAG = { restarts: 1, forced: 2, expired: 4, speed: 8, allFresh: 16, readsMore: 32 };
/** Where long-context rates begin, if anywhere. */
const USUAL_TIERS = [ALL, 200_000];
/** A compaction this near the window was the client's doing, and would have waited for a smaller context to grow. */
const FORCED_SHARE = 0.7;

export function packRequests(steps: Step[], termsAt: number[], thinkingCarried: number[], window: number): Uint8Array {
	const bytes: number[] = [];
	const put = (count: number): void => {
		let rest = Math.round(count);
		for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push(128 + (rest % 128));
		bytes.push(rest);
	};
	steps.forEach((step, index) => {
		const { record, prompt, previous, readable, restarts, cause } = step;
		const { usage } = record;
		const unread = restarts ? 0 : cause ? Math.max(0, previous - readable) : previous - usage.cache_read_tokens;
		const allFresh = step.caching !== "marked" && writtenTokens(record) === 0;
		put(
			(restarts ? FLAG.restarts : 0) +
				(step.compacted && previous >= FORCED_SHARE * window ? FLAG.forced : 0) +
				(cause === "expired" ? FLAG.expired : 0) +
				(cause === "model-changed" && record.model === steps[index - 1]?.record.model ? FLAG.speed : 0) +
				(allFresh ? FLAG.allFresh : 0) +
				(unread < 0 ? FLAG.readsMore : 0),
		);
		put(termsAt[index] as number);
		put(prompt);
		put(usage.output_tokens);
		put((coldRead(step) ?? HIT) - HIT);
		put(Math.abs(unread));
		if (!allFresh) put(usage.input_tokens);
		put(Math.ceil((step.gap ?? 0) / 1000));
		put(Math.min(record.thinking_tokens ?? 0, usage.output_tokens));
		put(thinkingCarried[index] ?? 0);
	});
	return new Uint8Array(bytes);
}

export function unpackRequests(thread: PackedThread, range: DayRange): Request[] {
	const bytes = thread.requests ?? new Uint8Array();
	const counted = thread.terms.map(({ day }) => inRange(day, range));
	const requests: Request[] = [];
	let at = 0;
	const take = (): number => {
		let count = 0;
		for (let shift = 0; ; shift += 7) {
			const byte = bytes[at++] as number;
			count |= (byte & 127) << shift;
			if (byte < 128) return count;
		}
	};
	for (let previous = 0; at < bytes.length; ) {
		const flags = take();
		const terms = take();
		const request: Request = {
			index: requests.length,
			counts: counted[terms] as boolean,
			terms: thread.terms[terms] as Terms,
			prompt: take(),
			output: take(),
			read: take() + HIT,
			unread: flags & FLAG.readsMore ? -take() : take(),
			fresh: flags & FLAG.allFresh ? ALL : take(),
			gap: take(),
			restarts: (flags & FLAG.restarts) !== 0,
			forcedAt: flags & FLAG.forced ? previous : 0,
			missed: flags & FLAG.expired ? "expired" : flags & FLAG.speed ? "speed" : null,
			thinking: take(),
			thinkingCarried: take(),
		};
		requests.push(request);
		previous = request.prompt;
	}
	return requests;
}

/** What those within the period cost. `previous` is the size of the request before the first. */
export function billRequests(requests: Request[], pricer: Pricer, previous = 0): number {
	const ratesAt = rateFinder(pricer);
	let usd = 0;
	for (const request of requests) {
		if (request.counts) usd += billRequest(request, previous, ratesAt(request.terms, request.prompt));
		previous = request.prompt;
	}
	return usd;
}

function billRequest(request: Request, previous: number, rates: Rates): number {
	const { terms, prompt } = request;
	const read = Math.max(0, Math.min(prompt, request.read === HIT ? previous - request.unread : request.read));
	const fresh = Math.min(prompt - read, request.fresh);
	const usd = promptUsd({ tokens: prompt, read, fresh, hour: terms.hourTokens }, rates, terms.lifetime);
	return terms.markup * (usd + (request.output * rates.output) / 1e6);
}

/**
 * Gives the rates of requests in turn, and asks the pricer once for a run on the same terms. Only threads whose models
 * have a price are replayed, and only on models that have one.
 */
export function rateFinder(pricer: Pricer): (terms: Terms, prompt: number) => Rates {
	let last: Terms | undefined;
	let base: Rates;
	/** No long-context rate applies up to this size. */
	let flatTo = 0;
	return (terms, prompt) => {
		if (terms === last && prompt <= flatTo) return base;
		const { model, time, speed, inference_geo } = terms;
		const at = (promptTokens: number): Rates =>
			pricer.ratesFor({ model, time, speed, inference_geo, promptTokens }) as Rates;
		if (terms !== last) {
			last = terms;
			base = at(0);
			flatTo = USUAL_TIERS.find((tokens) => at(tokens).input === base.input) ?? 0;
		}
		return prompt <= flatTo ? base : at(prompt);
	};
}

/** Gives a request's conversation another size. What a miss still read of it shrinks or grows in step. */
export function resize(request: Request, prompt: number, floor: number): void {
	if (request.read > floor && request.prompt > floor)
		request.read = Math.round(
			floor + ((request.read - floor) * Math.max(0, prompt - floor)) / (request.prompt - floor),
		);
	request.prompt = prompt;
}

/** Takes tokens out of the start of every prompt. A negative count puts them in. */
export function cutPrefix(requests: Request[], tokens: number): void {
	for (const request of requests) {
		request.prompt = Math.max(1, request.prompt - tokens);
		if (request.read > 0) request.read = Math.max(0, request.read - tokens);
	}
}

export function changeTerms(requests: Request[], change: (terms: Terms) => Terms): void {
	let from: Terms | undefined;
	let to: Terms | undefined;
	for (const request of requests) {
		if (request.terms !== from) to = change(request.terms);
		from = request.terms;
		request.terms = to as Terms;
	}
}

/** A request that a change adds, straight after another and on the same terms as `like`. */
export function addedRequest(like: Request, prompt: number, output: number): Request {
	return {
		index: like.index,
		counts: like.counts,
		terms: like.terms,
		prompt,
		output,
		read: like.terms.caching === "off" ? 0 : HIT,
		unread: 0,
		fresh: like.fresh,
		gap: 0,
		restarts: false,
		forcedAt: 0,
		missed: null,
		thinking: 0,
		thinkingCarried: 0,
	};
}
