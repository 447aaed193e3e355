import type { Saving } from "../types.js";
import type { InlineReplay } from "./replay-inline.js";

/** Each range is widened by this share of the dearer way to do the work, or of its time inline. */
const REPLAY_ERROR = { usd: 0.1, seconds: 0.15 };

/** What can be replayed speaks for the rest only from this share of the subagents' dollars. */
export const LEAST_COVERED = 0.5;

export const UNKNOWN_SAVING: Saving = {
	saved_low_usd: null,
	saved_high_usd: null,
	saved_low_seconds: null,
	saved_high_seconds: null,
	verdict: "unclear",
};

export function judge(replay: InlineReplay): Saving {
	const [least, most] = [
		Math.min(replay.batched_usd, replay.serial_usd),
		Math.max(replay.batched_usd, replay.serial_usd),
	];
	const margin = (extra: number): number => REPLAY_ERROR.usd * (replay.replaced_usd + Math.max(0, extra));
	const low = least - margin(least) - replay.uncertain_down_usd;
	const high = most + margin(most) + replay.uncertain_up_usd;
	const { timed, batched_ms, serial_ms, least_wait_ms, most_wait_ms } = replay;
	return {
		saved_low_usd: low,
		saved_high_usd: high,
		saved_low_seconds: timed > 0 ? (batched_ms * (1 - REPLAY_ERROR.seconds) - most_wait_ms) / 1000 : null,
		saved_high_seconds: timed > 0 ? (serial_ms * (1 + REPLAY_ERROR.seconds) - least_wait_ms) / 1000 : null,
		verdict: low > 0 ? "paid" : high < 0 ? "lost" : "unclear",
	};
}
