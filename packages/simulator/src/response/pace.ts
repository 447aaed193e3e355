import { setTimeout as sleep } from "node:timers/promises";
import type { Usage } from "../billing/ledger.js";
import type { Profile } from "../options.js";

/** Waits until the model would have written this many output tokens. Rejects once the client has left. */
export type Pace = (outputTokens: number) => Promise<void>;

/** `stretch` multiplies model time: it is the request's noise over the speed. */
export function startPace(profile: Profile, usage: Usage, stretch: number, signal: AbortSignal): Pace {
	const start = performance.now();
	const uncached = usage.input_tokens + usage.cache_write_5m_tokens + usage.cache_write_1h_tokens;
	const firstToken = profile.firstTokenSeconds + uncached / profile.promptTokensPerSecond;
	return async (outputTokens) => {
		signal.throwIfAborted();
		// Measured from the start, so that late timers do not add up.
		const due = start + 1000 * stretch * (firstToken + outputTokens / profile.outputTokensPerSecond);
		const wait = due - performance.now();
		if (wait >= 1) await sleep(wait, undefined, { signal });
	};
}
