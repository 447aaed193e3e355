import { groupBy, type SessionStart } from "@fanmeter/events";
import { type DayRange, dayNamer, inRange, type Pricer } from "@fanmeter/metering";
import { median } from "@fanmeter/stats";
import { measureHabits } from "../changes/habits.js";
import { createHistory } from "../changes/replay.js";
import type { History } from "../changes/types.js";
import type { SessionSummary } from "../summary.js";
import { total } from "../sums.js";
import { measureLimits } from "./limits.js";
import { canLeaveOut } from "./remedy.js";

/** How a named person's session began. */
export type Start = SessionStart & { user: string; source: string | null };

/** Gives the first prompt of the leaner half of a person's colleagues on one client, or null if they have none. */
export function compareColleagues(
	starts: Start[],
	range: DayRange,
): (user: string | null, source: string) => number | null {
	const nameDay = dayNamer();
	const within = starts.filter(({ time }) => inRange(nameDay(time), range));
	const people = Array.from(groupBy(within, ({ user, source }) => `${source} ${user}`).values(), (own) => ({
		...own[0],
		tokens: median(own.map(({ tokens }) => tokens)),
	}));
	return (user, source) => {
		const others = people.flatMap((other) => (other.source === source && other.user !== user ? other.tokens : []));
		const leaner = others.sort((a, b) => a - b).slice(0, Math.ceil(others.length / 2));
		return leaner.length > 0 ? median(leaner) : null;
	};
}

export function readHistory(source: string, sessions: SessionSummary[], range: DayRange, pricer: Pricer): History {
	const nameDay = dayNamer();
	const within = ({ day }: { day: string }): boolean => inRange(day, range);
	const threads = sessions.flatMap((session) => session.threads.filter(({ terms }) => terms.some(within)));
	const used = new Set(sessions.flatMap(({ used_parts }) => used_parts));
	return createHistory({
		source,
		cost_usd: total(sessions, ({ days }) => total(days.filter(within), ({ totals }) => totals.cost_usd)),
		threads,
		delegations: sessions.flatMap(({ delegations }) => delegations.filter(({ time }) => inRange(nameDay(time), range))),
		inline: sessions.flatMap(({ inline }) => inline.filter(within)),
		limits: measureLimits(sessions.flatMap(({ limits }) => limits.filter(within))),
		range,
		pricer,
		habits: measureHabits(threads),
		isSpare: (part) => !used.has(part) && canLeaveOut(source, part),
		colleaguesFloor: null,
	});
}
