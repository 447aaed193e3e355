import { groupBy, startOf } from "@fanmeter/events";
import { type DayRange, dayNamer, inRange, type Lifetime, type PricedTree, type Pricer } from "@fanmeter/metering";
import { warnOfEstimate } from "@fanmeter/metering/figures";
import { sumCauses } from "../../causes/sum.js";
import { oldestFirst } from "../advise-session.js";
import { checkApplied } from "../check/check.js";
import type { AppliedEdit } from "../check/types.js";
import { joinDays } from "../days.js";
import { compareColleagues, type Start } from "../recommend/people.js";
import { type RecommendOptions, recommend } from "../recommend/recommend.js";
import { type SessionSummary, summariseSession } from "../summary.js";
import { largestGroup, total } from "../sums.js";
import type { AdviceReport } from "../types.js";
import { putInWords } from "../words/says.js";
import { runBacktest } from "./backtest.js";
import { findBreakEven } from "./break-even.js";
import { closeRange, compareWithBefore } from "./compare.js";
import { sumInline, weighByType, weighPayoff } from "./payoff.js";
import { examinePerson, type PersonFindings, type PersonOptions } from "./person.js";

export interface AdviseOptions extends DayRange, RecommendOptions {
	pricer: Pricer;
	/** Sets the period beside the one before it. With neither `since` nor `until`, it is the last week that has requests. */
	compare?: boolean;
	/** Edits that the user made, to be checked against the sessions since. */
	applied?: readonly AppliedEdit[];
}

/** Says whether delegating paid in these sessions, and what to change. */
export function advise(trees: readonly PricedTree[], options: AdviseOptions): AdviceReport {
	const starts = trees.flatMap(({ session }) => {
		const [{ user, source = "unknown" }, start] = [session, startOf(session)];
		return user !== undefined && start ? { user, source, ...start } : [];
	});
	const writer = new ReportWriter(options);
	writer.add(
		trees.map((tree) => summariseSession(tree, options.pricer)),
		starts,
	);
	return writer.finish();
}

/** Takes a team a person at a time, and keeps their sessions only where a comparison or an applied edit needs them. */
export class ReportWriter {
	readonly #options: AdviseOptions;
	readonly #people: PersonFindings[] = [];
	readonly #kept: SessionSummary[][] = [];
	#starts: Start[] = [];
	#colleaguesFloor: PersonOptions["colleaguesFloor"] | undefined;

	constructor(options: AdviseOptions) {
		this.#options = options;
	}

	/** Each person's sessions must come in one call. `starts` are the whole team's. */
	add(summaries: SessionSummary[], starts: Start[]): void {
		const { compare, applied = [], since, until } = this.#options;
		this.#starts = starts;
		this.#kept.push(
			summaries.filter(({ user }) => compare || applied.some((edit) => user === null || user === edit.user)),
		);
		// The period to compare may end with anyone's last request.
		if (!compare) this.#examine(summaries, { since, until });
	}

	finish(): AdviceReport {
		const { pricer, compare, applied = [] } = this.#options;
		const summaries = this.#kept.flat();
		const compared = compare ? closeRange(this.#options, summaries, dayNamer()(Date.now())) : null;
		if (compared) this.#examine(summaries, compared);
		return joinPeople(this.#people, this.#options, {
			applied: checkApplied(applied, summaries, pricer),
			comparison: compared && compareWithBefore(summaries, compared),
		});
	}

	#examine(summaries: SessionSummary[], range: DayRange): void {
		this.#colleaguesFloor ??= compareColleagues(this.#starts, range);
		const options = { ...this.#options, range, colleaguesFloor: this.#colleaguesFloor };
		const active = summaries.filter(({ days }) => days.some(({ day }) => inRange(day, range)));
		for (const [user, own] of groupBy(active, ({ user }) => user)) this.#people.push(examinePerson(user, own, options));
	}
}

function joinPeople(
	people: PersonFindings[],
	options: AdviseOptions,
	overTime: Pick<AdviceReport, "applied" | "comparison">,
): AdviceReport {
	const sessions = people.flatMap((person) => person.sessions);
	const dated = [...new Set(sessions.flatMap(({ days }) => days.map(({ day }) => day)))]
		.filter((day) => /^\d/.test(day))
		.sort();
	const { totals, by_class, rebuilds, unpriced_models: unpriced, estimates } = joinDays(people.map(({ bill }) => bill));
	const inline = people.flatMap((person) => person.inline);
	const delegations = people.flatMap((person) => person.delegations).sort(oldestFirst);
	const allInline = sumInline(inline, null);
	const as_run = totals.cost_usd;
	const other = as_run - total(Object.values(by_class), (usd) => usd);
	const { by_file, ...byCause } = sumCauses(
		people.map(({ causes }) => causes),
		{},
		as_run,
	);
	const keptFor = (lifetime: Lifetime): number =>
		as_run - total(people, ({ lifetimeSaves }) => lifetimeSaves[lifetime]);
	const findings = {
		simulated: sessions.some(({ simulated }) => simulated),
		since: dated[0] ?? null,
		until: dated.at(-1) ?? null,
		sessions: total(people, ({ advised }) => advised.person.sessions),
		main_models: Object.fromEntries(
			[...groupBy(sessions, ({ source }) => source)].flatMap(([source, own]) => nameMainModel(source, own)),
		),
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
			break_even: findBreakEven(delegations, options.pricer),
		},
		...recommend(
			people.map(({ advised }) => advised),
			options,
		),
		applied: overTime.applied,
		...byCause,
		totals,
		by_class: { ...by_class, other: Math.abs(other) < 1e-6 ? 0 : other },
		rebuilds: rebuilds as AdviceReport["rebuilds"],
		backtest: runBacktest(sessions, () => true),
		comparison: overTime.comparison,
		delegations,
	};
	const message = `No price is known for ${unpriced.join(", ")}. Its dollars are in no figure, and nothing that it did is replayed.`;
	const warnings = unpriced.length > 0 ? [{ code: "unpriced-model", message }] : [];
	return {
		says: putInWords(findings, allInline.compactions),
		...findings,
		warnings: [...warnings, ...estimates.map(warnOfEstimate)],
	};
}

function nameMainModel(source: string, sessions: PersonFindings["sessions"]): [source: string, model: string][] {
	const model = largestGroup(sessions, ({ model }) => model)?.[0].model;
	return model ? [[source, model]] : [];
}
