import { groupBy } from "@fanmeter/events";
import { type DayRange, dayNamer, inRange, type Pricer } from "@fanmeter/metering";
import { median } from "@fanmeter/stats";
import { listMainThreads, medianFloor } from "../changes/evidence.js";
import { measureHabits } from "../changes/habits.js";
import { createHistory } from "../changes/replay.js";
import type { History } from "../changes/types.js";
import type { SessionSummary } from "../summary.js";
import { total } from "../sums.js";
import { measureLimits } from "./limits.js";
import { canLeaveOut } from "./remedy.js";

/** Settings are personal, and each client has its own. */
export interface PersonHistories {
	user: string | null;
	sessions: number;
	histories: History[];
}

export function listPeople(sessions: SessionSummary[], range: DayRange, pricer: Pricer): PersonHistories[] {
	const people = Array.from(
		groupBy(sessions, ({ user }) => user),
		([user, own]) => ({
			user,
			sessions: new Set(own.map(({ id }) => id)).size,
			histories: Array.from(
				groupBy(own, ({ source }) => source),
				([source, part]) => readHistory(source, part, range, pricer),
			),
		}),
	);
	for (const team of groupBy(
		people.flatMap(({ histories }) => histories),
		({ source }) => source,
	).values()) {
		const floors = team.map((history) => medianFloor(listMainThreads(history)));
		team.forEach((history, at) => {
			const others = floors.flatMap((floor, other) => (other === at ? [] : (floor ?? []))).sort((a, b) => a - b);
			if (others.length > 0) history.colleaguesFloor = median(others.slice(0, Math.ceil(others.length / 2)));
		});
	}
	return people;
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
