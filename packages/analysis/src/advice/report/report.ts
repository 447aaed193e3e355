import { groupBy } from "@fanmeter/events";
import {
	addBucket,
	type DayRange,
	dayNamer,
	inRange,
	type Lifetime,
	type PricedTree,
	type Pricer,
} from "@fanmeter/metering";
import { warnOfEstimate } from "@fanmeter/metering/figures";
import { sumCauses } from "../../causes/sum.js";
import { oldestFirst } from "../advise-session.js";
import { checkApplied } from "../check/check.js";
import type { AppliedEdit } from "../check/types.js";
import { type DayBill, emptyDay } from "../days.js";
import { listPeople } from "../recommend/people.js";
import { type RecommendOptions, recommend } from "../recommend/recommend.js";
import { type SessionSummary, summariseSession } from "../summary.js";
import { addTo, largestGroup, total } from "../sums.js";
import { type AdviceReport, REBUILD_CAUSES } from "../types.js";
import { putInWords } from "../words/says.js";
import { runBacktest } from "./backtest.js";
import { findBreakEven } from "./break-even.js";
import { calibrate } from "./calibrate.js";
import { closeRange, compareWithBefore } from "./compare.js";
import { sumInline, weighByType, weighPayoff } from "./payoff.js";

export interface AdviseOptions extends DayRange, RecommendOptions {
	pricer: Pricer;
	/** Sets the period beside the one before it. With neither `since` nor `until`, it is the last week that has requests. */
	compare?: boolean;
	/** Edits that the user made, to be checked against the sessions since. */
	applied?: readonly AppliedEdit[];
}

/** Says whether delegating paid in these sessions, and what to change. */
export function advise(trees: readonly PricedTree[], options: AdviseOptions): AdviceReport {
	const summaries = trees.map((tree) => summariseSession(tree, options.pricer));
	return mergeSummaries(summaries, options);
}

export function mergeSummaries(summaries: SessionSummary[], options: AdviseOptions): AdviceReport {
	const { pricer, compare, since, until } = options;
	const nameDay = dayNamer();
	const compared = compare ? closeRange(options, summaries, nameDay(Date.now())) : null;
	const range = compared ?? { since, until };
	const within = ({ day }: { day: string }): boolean => inRange(day, range);
	const active = summaries.filter(({ days }) => days.some(within));
	const backtest = runBacktest(active, within);
	const sessions = calibrate(active, backtest);
	const bySource = [...groupBy(sessions, ({ source }) => source)];
	const people = listPeople(sessions, range, pricer);
	const histories = people.flatMap((person) => person.histories);
	const days = sessions.flatMap((session) => session.days.filter(within));
	const bill = sumDays(days);
	const dated = days.flatMap(({ day }) => (/^\d/.test(day) ? day : [])).sort();
	const inline = histories.flatMap((history) => history.inline);
	const delegations = histories.flatMap((history) => history.delegations).sort(oldestFirst);
	const allInline = sumInline(inline, null);
	const as_run = bill.totals.cost_usd;
	const { by_file, ...byCause } = sumCauses(
		sessions.map(({ causes }) => causes),
		range,
		as_run,
	);
	const keptFor = (lifetime: Lifetime): number =>
		as_run - total(histories, ({ replay }) => replay([{ code: "cache-lifetime", scope: "all", lifetime }]).saves_usd);
	const findings = {
		simulated: sessions.some(({ simulated }) => simulated),
		since: dated[0] ?? null,
		until: dated.at(-1) ?? null,
		sessions: new Set(sessions.map(({ id }) => id)).size,
		main_models: Object.fromEntries(bySource.flatMap(([source, own]) => nameMainModel(source, own))),
		replays: {
			as_run,
			cache_5m: keptFor("5m"),
			cache_1h: keptFor("1h"),
			inline_batched: as_run + allInline.batched_usd,
			inline_serial: as_run + allInline.serial_usd,
		},
		delegating: {
			overall: weighPayoff(delegations, allInline),
			by_agent_type: Object.fromEntries(weighByType(delegations, inline)),
			break_even: findBreakEven(delegations, pricer),
		},
		...recommend(people, options),
		applied: checkApplied(options.applied ?? [], summaries, pricer),
		...byCause,
		...bill,
		backtest,
		comparison: compared && compareWithBefore(summaries, compared),
		delegations,
	};
	const unpriced = [...new Set(days.flatMap(({ unpriced_models }) => unpriced_models))].sort();
	const message = `No price is known for ${unpriced.join(", ")}. Its dollars are in no figure, and nothing that it did is replayed.`;
	const warnings = unpriced.length > 0 ? [{ code: "unpriced-model", message }] : [];
	warnings.push(...[...new Set(days.flatMap(({ estimates }) => estimates))].sort().map(warnOfEstimate));
	return { says: putInWords(findings, allInline.compactions), ...findings, warnings };
}

function nameMainModel(source: string, sessions: SessionSummary[]): [source: string, model: string][] {
	const model = largestGroup(sessions, ({ model }) => model)?.[0].model;
	return model ? [[source, model]] : [];
}

function sumDays(days: DayBill[]): Pick<AdviceReport, "totals" | "by_class" | "rebuilds"> {
	const { totals, by_class } = emptyDay("");
	const empty = REBUILD_CAUSES.map((cause) => [cause, { count: 0, tokens: 0, cost_usd: 0 }]);
	const rebuilds = Object.fromEntries(empty) as AdviceReport["rebuilds"];
	for (const day of days) {
		addBucket(totals, day.totals);
		addTo(by_class, day.by_class);
		for (const cause of REBUILD_CAUSES) addTo(rebuilds[cause], day.rebuilds[cause] ?? {});
	}
	const other = totals.cost_usd - total(Object.values(by_class), (usd) => usd);
	return {
		totals,
		by_class: { ...by_class, other: Math.abs(other) < 1e-6 ? 0 : other },
		rebuilds,
	};
}
