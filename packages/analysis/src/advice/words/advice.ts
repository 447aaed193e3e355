import { groupBy } from "@fanmeter/events";
import type { Advice, LimitShare, Recommendation, Target } from "../recommend/types.js";
import type { AdviceReport } from "../types.js";
import { roughPercent, roughTokens, roughUsd } from "./figures.js";

const LIST = new Intl.ListFormat("en-GB");
const PEOPLE_NAMED = 4;
/** First prompts that differ by less than this differ by their projects alone. */
const HEAVIER = 1.2;

/** Such as "saves $12 (9%), by replay". */
export function describeSize(advice: Advice): string {
	const { basis, saves_usd, saves_low_usd, saves_high_usd, bill_share, limit_shares } = advice;
	const shares = [roughPercent(bill_share), ...limit_shares.map(describeLimit)].join(", ");
	const size = `${roughUsd(saves_usd)} (${shares})`;
	if (basis === "estimate")
		return `saves about ${size}, an estimate from ${describeEnds(saves_low_usd, saves_high_usd)}`;
	return basis === "replay" ? `saves ${size}, by replay` : `at most ${size}, a ceiling`;
}

function describeEnds(low: number, high: number): string {
	return `${low < 0 ? "a loss of " : ""}${roughUsd(Math.abs(low))} to ${low < 0 ? "a saving of " : ""}${roughUsd(high)}`;
}

function describeLimit({ window_minutes, share }: LimitShare): string {
	const hours = Math.round(window_minutes / 60);
	const window = hours === 168 ? "weekly" : hours % 24 === 0 ? `${hours / 24}-day` : `${hours}-hour`;
	return `${share < 0.005 ? "under 1%" : roughPercent(share)} of a ${window} limit`;
}

export function describeAdvice(findings: Recommendation & Pick<AdviceReport, "totals" | "by_class">): string {
	const { advice, taken, together, totals, by_class } = findings;
	const mostlyUnknown = totals.cost_usd === 0 || by_class.other * 2 > totals.cost_usd;
	if (advice.length === 0 && mostlyUnknown)
		return "Cannot say: most of the bill has no known rates, or no requests in sight. --prices takes your own rates.";
	if (advice.length === 0)
		return `Nothing ${taken.length > 0 ? "more is " : ""}worth changing: no saving is both large and frequent enough to act on.`;
	const withShare = (usd: number): string => `${roughUsd(usd)} (${roughPercent(usd / totals.cost_usd)})`;
	const joined = advice.filter(({ code }) => code !== "work-inline");
	if (joined.length < 2) return "A share is of your bill with that client.";
	const sums = {
		replay: `${withShare(together.saves_usd)} by replay`,
		estimate: `about ${withShare(together.estimate_usd)} with the estimates`,
		ceiling: `at most ${withShare(together.ceiling_usd)} with the ceilings`,
	};
	const bases = [...new Set(joined.map(({ basis }) => basis))];
	const aside = joined.length < advice.length ? ", inline work aside" : "";
	return `Savings overlap. Together they come to ${LIST.format(bases.map((basis) => sums[basis]))}${aside}.`;
}

export function describeTarget(target: Target, billUsd: number): string {
	const { share, reached, basis, items, saves_usd, saves_low_usd, saves_high_usd } = target;
	const goal = `${Number((share * 100).toFixed(1))}%`;
	if (!basis) return `No change is worth making, so ${goal} is out of reach.`;
	const size = `${roughUsd(saves_usd)} (${roughPercent(saves_usd / billUsd)})`;
	const saving = {
		replay: `${size}, by replay`,
		estimate: `about ${size}, an estimate from ${describeEnds(saves_low_usd, saves_high_usd)}`,
		ceiling: `at most ${size}, which rests on a ceiling`,
	}[basis];
	const set = items.length === 1 ? "this change saves" : `these ${items.length} changes together save`;
	return reached
		? `To reach ${goal} at the least risk: ${set} ${saving}.`
		: `${goal} is out of reach: ${set} ${saving}.`;
}

/** Where a team's people differ. */
export function describeTeam({ people, advice }: Recommendation): string | null {
	if (people.length < 2) return null;
	const floors = people.flatMap(({ user, floor_tokens }) => (floor_tokens === null ? [] : { user, floor_tokens }));
	const sizes = floors.map(({ floor_tokens }) => floor_tokens);
	const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
	const heavy = floors.filter(({ floor_tokens }) => floor_tokens >= HEAVIER * least);
	const lifetimes = groupBy(
		advice.filter(({ code, scope }) => code === "cache-lifetime" && scope === "main"),
		({ change }) => (change.lifetime === "1h" ? "an hour" : "5 minutes"),
	);
	const caches = [...lifetimes].map(([lifetime, own]) => `${lifetime} for ${namePeople(own)}`);
	return [
		"Settings are personal, so each person's advice comes from their own sessions.",
		heavy.length > 0 &&
			`Sessions start with up to ${roughTokens(most)} tokens for ${namePeople(heavy)}, and from ${roughTokens(least)} for the rest.`,
		caches.length > 1 && `The better cache lifetime is ${caches.join(", but ")}.`,
	]
		.filter(Boolean)
		.join(" ");
}

function namePeople(people: { user: string | null }[]): string {
	const names = [...new Set(people.map(({ user }) => user ?? "you"))];
	return names.length > PEOPLE_NAMED ? `${names.length} people` : LIST.format(names);
}
