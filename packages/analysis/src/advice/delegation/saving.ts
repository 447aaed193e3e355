import type { Saving } from "../types.js";
import type { InlineTally } from "./replay-inline.js";

/** Each range is widened by this share of the dearer way to do the work, or of its time inline. docs/advice.md has the measurement. */
const REPLAY_ERROR = { usd: 0.1, seconds: 0.15 };

export const UNKNOWN_SAVING: Saving = {
	saved_low_usd: null,
	saved_high_usd: null,
	saved_low_seconds: null,
	saved_high_seconds: null,
	verdict: "unclear",
};

export function judge(tally: InlineTally): Saving {
	const [least, most] = [Math.min(tally.batched_usd, tally.serial_usd), Math.max(tally.batched_usd, tally.serial_usd)];
	const margin = (extra: number): number => REPLAY_ERROR.usd * (tally.replaced_usd + Math.max(0, extra));
	const low = least - margin(least) - tally.doubt_down_usd;
	const high = most + margin(most) + tally.doubt_up_usd;
	const { timed, batched_ms, serial_ms, least_wait_ms, most_wait_ms } = tally;
	return {
		saved_low_usd: low,
		saved_high_usd: high,
		saved_low_seconds: timed > 0 ? (batched_ms * (1 - REPLAY_ERROR.seconds) - most_wait_ms) / 1000 : null,
		saved_high_seconds: timed > 0 ? (serial_ms * (1 + REPLAY_ERROR.seconds) - least_wait_ms) / 1000 : null,
		verdict: low > 0 ? "paid" : high < 0 ? "lost" : "unclear",
	};
}
