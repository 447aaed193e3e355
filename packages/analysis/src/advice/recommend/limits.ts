import { groupBy, type Quota } from "@fanmeter/events";
import { total } from "../sums.js";
import type { LimitShare } from "./types.js";

/** A client works out when a window ends from the seconds that are left, so its answers differ a little. */
const RESET_SLACK_MS = 600_000;

/** The least and the most of one window of a subscription's limit that a session saw used on a day. */
export interface LimitUse {
	day: string;
	window_minutes: number;
	resets_at: number;
	least_percent: number;
	most_percent: number;
}

export function summariseLimits(quotas: Quota[], nameDay: (time: number | null) => string): LimitUse[] {
	const uses = quotas.flatMap(({ time, window_minutes, resets_at, used_percent }) =>
		resets_at === null
			? []
			: { day: nameDay(time), window_minutes, resets_at, least_percent: used_percent, most_percent: used_percent },
	);
	return [...groupBy(uses, ({ day }) => day).values()].flatMap(joinWindows);
}

/** How much of each limit these sessions used in an average window. It assumes that a limit counts list dollars. */
export function measureLimits(uses: LimitUse[]): LimitShare[] {
	return Array.from(
		groupBy(joinWindows(uses), ({ window_minutes }) => window_minutes),
		([window_minutes, own]) => ({
			window_minutes,
			share: total(own, ({ least_percent, most_percent }) => most_percent - least_percent) / own.length / 100,
		}),
	).filter(({ share }) => share > 0);
}

function joinWindows(uses: LimitUse[]): LimitUse[] {
	const windows: LimitUse[] = [];
	for (const use of uses.toSorted((a, b) => a.window_minutes - b.window_minutes || a.resets_at - b.resets_at)) {
		const open = windows.at(-1);
		if (open?.window_minutes === use.window_minutes && use.resets_at - open.resets_at <= RESET_SLACK_MS) {
			open.least_percent = Math.min(open.least_percent, use.least_percent);
			open.most_percent = Math.max(open.most_percent, use.most_percent);
		} else windows.push({ ...use });
	}
	return windows;
}
