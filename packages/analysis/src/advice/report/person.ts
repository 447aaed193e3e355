import { groupBy } from "@fanmeter/events";
import { type DayRange, inRange, type Lifetime, type Pricer } from "@fanmeter/metering";
import type { SessionCauses } from "../../causes/book.js";
import { joinCauses } from "../../causes/sum.js";
import { type DayBill, joinDays } from "../days.js";
import { readHistory } from "../recommend/people.js";
import { type Advised, advisePerson, type RecommendOptions } from "../recommend/recommend.js";
import type { InlineCell, SessionSummary } from "../summary.js";
import { total } from "../sums.js";
import type { Delegation } from "../types.js";
import { runBacktest } from "./backtest.js";
import { calibrate } from "./calibrate.js";
import { sumInline } from "./payoff.js";

/** What one person's sessions add to a report. It holds none of their requests, so a large team's fit in memory. */
export interface PersonFindings {
	sessions: (Pick<SessionSummary, "source" | "model" | "simulated"> & {
		days: Pick<DayBill, "day" | "time" | "observed">[];
	})[];
	bill: DayBill;
	causes: SessionCauses;
	delegations: Delegation[];
	/** One for each agent type, and one for all. */
	inline: InlineCell[];
	/** What caching everything for each lifetime would have saved. */
	lifetimeSaves: Record<Lifetime, number>;
	advised: Advised;
}

export interface PersonOptions extends RecommendOptions {
	pricer: Pricer;
	range: DayRange;
	colleaguesFloor(user: string | null, source: string): number | null;
}

/** `active` are all of one person's sessions that have a day in the range. */
export function examinePerson(user: string | null, active: SessionSummary[], options: PersonOptions): PersonFindings {
	const { pricer, range, colleaguesFloor } = options;
	const within = ({ day }: { day: string }): boolean => inRange(day, range);
	const sessions = calibrate(active, runBacktest(active, within));
	const histories = Array.from(
		groupBy(sessions, ({ source }) => source),
		([source, own]) =>
			Object.assign(readHistory(source, own, range, pricer), { colleaguesFloor: colleaguesFloor(user, source) }),
	);
	const savedBy = (lifetime: Lifetime): number =>
		total(histories, ({ replay }) => replay([{ code: "cache-lifetime", scope: "all", lifetime }]).saves_usd);
	const byType = groupBy(
		histories.flatMap(({ inline }) => inline),
		({ agent_type }) => agent_type,
	);
	return {
		sessions: sessions.map(({ source, model, simulated, days }) => {
			return {
				source,
				model,
				simulated,
				days: days.filter(within).map(({ day, time, observed }) => ({ day, time, observed })),
			};
		}),
		bill: joinDays(sessions.flatMap(({ days }) => days.filter(within))),
		causes: joinCauses(
			sessions.map(({ causes }) => causes),
			range,
		),
		delegations: histories.flatMap(({ delegations }) => delegations),
		inline: Array.from(byType, ([agent_type, cells]) => ({
			day: "",
			agent_type,
			replay: sumInline(cells, agent_type),
		})),
		lifetimeSaves: { "5m": savedBy("5m"), "1h": savedBy("1h") },
		advised: advisePerson(user, new Set(sessions.map(({ id }) => id)).size, histories, options),
	};
}
