import { deferred } from "../run/deferred.js";
import type { Profile } from "../setup/profile.js";
import type { Child } from "./child.js";

const BYTES_PER_TOKEN = 3.5;
const LEAST_CACHED_TOKENS = 1024;
const CACHE_LIFETIME_MS = 300_000;

const lastPrefix = new WeakMap<Profile, { context: string; time: number }>();

/**
 * A cache entry can be read only once the response that wrote it has begun. So siblings who start together each pay to
 * write their common prefix, unless all but one wait for that moment.
 */
export function staggerSiblings(children: Child[], context = ""): void {
	const starting = children.filter(({ agent }) => !agent.past?.finished && !agent.isReplaying);
	for (const profile of new Set(starting.map(({ agent }) => agent.profile))) {
		const [first, ...others] = starting.filter(({ agent }) => agent.profile === profile);
		if (!first || others.length === 0 || !shouldWait(first, others.length, context)) continue;
		const { promise, resolve } = deferred();
		first.agent.onResponse = resolve;
		for (const other of others) other.start = promise;
	}
}

function shouldWait({ agent: { run, profile, parent } }: Child, waiting: number, context: string): boolean {
	const { sharedPrefix, usdPerMinute } = run.settings;
	if (sharedPrefix !== "auto") return sharedPrefix === "wait";
	const last = lastPrefix.get(profile);
	lastPrefix.set(profile, { context, time: Date.now() });
	if (last?.context === context && Date.now() - last.time < CACHE_LIFETIME_MS) return false;
	const tokens = (profile.bytes + Buffer.byteLength(context)) / BYTES_PER_TOKEN;
	const rates = profile.model.rates(tokens);
	if (!rates || tokens < LEAST_CACHED_TOKENS) return false;
	const savedUsd = (waiting * tokens * (profile.model.writeRate(rates) - rates.cache_read)) / 1e6;
	const delayMs = profile.model.firstTokenMs || (parent?.profile.model.firstTokenMs ?? 0);
	return savedUsd > (usdPerMinute * delayMs) / 60_000;
}
