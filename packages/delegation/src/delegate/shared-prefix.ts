import { cacheLifetimeMs, cachePolicy, missUsd } from "@fanmeter/metering";
import type { Agent } from "../agents/agent.js";
import { type Deferred, deferred } from "../run/deferred.js";
import type { Profile } from "../setup/profile.js";

const BYTES_PER_TOKEN = 3.5;

const lastPrefix = new WeakMap<Profile, { context: string; time: number }>();

/** What it takes to get the prefix of a parent's children into the cache. */
export interface PrefixTerms {
	tokens: number;
	/** What a child pays for writing it, beyond one that reads it. */
	missUsd: number;
	/** What it is worth to wait for the first child's response to begin. */
	delayUsd: number;
	wasJustSent: boolean;
}

export function weighPrefix({ run, profile: parents }: Agent, profile: Profile, context = ""): PrefixTerms {
	const { model } = profile;
	const tokens = (profile.bytes + Buffer.byteLength(context)) / BYTES_PER_TOKEN;
	const policy = cachePolicy(model.id);
	const rates = tokens < policy.leastTokens ? null : model.rates(tokens);
	const last = lastPrefix.get(profile);
	return {
		tokens,
		missUsd: rates ? missUsd(tokens, rates, model.lifetime) : 0,
		delayUsd: (run.settings.usdPerMinute * (model.firstTokenMs || parents.model.firstTokenMs)) / 60_000,
		wasJustSent: last?.context === context && Date.now() - last.time < cacheLifetimeMs(policy, model.lifetime),
	};
}

export function isWorthWaiting(
	{ run }: Agent,
	{ missUsd, delayUsd, wasJustSent }: PrefixTerms,
	followers: number,
): boolean {
	const { sharedPrefix } = run.settings;
	return sharedPrefix === "auto" ? !wasJustSent && followers * missUsd > delayUsd : sharedPrefix === "wait";
}

/**
 * A cache entry can be read only once the response that wrote it has begun. So siblings who start together each pay to
 * write their common prefix, unless all but one wait for that moment.
 */
export class SharedPrefix {
	readonly #terms: PrefixTerms;
	#cached: Deferred | undefined = deferred();

	constructor(first: Agent, context = "") {
		this.#terms = weighPrefix(first.parent as Agent, first.profile, context);
		lastPrefix.set(first.profile, { context, time: Date.now() });
		first.onResponse = () => this.#release();
	}

	/** `followers` is how many would wait, or Infinity while the list is still being written. */
	follow(sibling: Agent, followers: number): void {
		if (isWorthWaiting(sibling, this.#terms, followers)) sibling.prefixCached = this.#cached?.promise;
	}

	/** Once the list is whole. Siblings all wait or all go, since a mix pays for both the delay and the writes. */
	reconsider(parent: Agent, followers: number): void {
		if (!isWorthWaiting(parent, this.#terms, followers)) this.#release();
	}

	#release(): void {
		this.#cached?.resolve();
		this.#cached = undefined;
	}
}
