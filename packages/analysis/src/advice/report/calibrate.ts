import { STANDARD_WINDOW } from "../replay/window.js";
import type { InlineCell, SessionSummary } from "../summary.js";
import type { Backtest, Prediction } from "../types.js";

/** Where a history is too short to test an assumption, half of the dollars that rest on it are taken to be in doubt. */
const UNTESTED_ERROR = 0.5;

/**
 * Brings what the whole history shows to each session's replays. A model on which any session passed the standard window
 * had the larger one in all, and a range widens by each held-out error, times the dollars that rest on that assumption.
 */
export function calibrate(sessions: SessionSummary[], { held_out }: Backtest): SessionSummary[] {
	const setUp = ({ source, model }: SessionSummary): string => `${source} ${model}`;
	const roomy = new Set(sessions.filter(({ peak }) => peak > STANDARD_WINDOW).map(setUp));
	const size = (prediction?: Prediction | null): number => Math.min(1, Math.abs(prediction?.error ?? UNTESTED_ERROR));
	return sessions.map((session) => {
		const errors = held_out[session.source];
		const inline = session.inline.map(({ in_larger_window, ...cell }): InlineCell => {
			const replay = { ...((roomy.has(setUp(session)) && in_larger_window) || cell.replay) };
			const doubt =
				size(errors?.rebuilds) * replay.rebuilds_usd +
				size(errors?.compaction_size) * replay.compactions_usd +
				size(errors?.rereads) * replay.rereads_usd;
			replay.uncertain_down_usd += doubt;
			replay.uncertain_up_usd += doubt;
			return { ...cell, replay };
		});
		return { ...session, inline };
	});
}
