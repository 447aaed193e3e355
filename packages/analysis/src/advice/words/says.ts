import { formatUsd, plural } from "@fanmeter/metering/figures";
import { describeRebuilds } from "../../causes/words.js";
import { describeBreakEven, describeVerdict } from "../delegation/words.js";
import { describeBacktest } from "../report/backtest.js";
import type { AdviceReport } from "../types.js";
import { roughPercent, roughUsd } from "./figures.js";
import { summariseComparison } from "./spending.js";

type Findings = Omit<AdviceReport, "says" | "warnings">;

export function putInWords(findings: Findings, compactions: number): AdviceReport["says"] {
	const { delegating, delegations, comparison, backtest, totals } = findings;
	return {
		scope: describeScope(findings),
		verdict: describeVerdict(delegating.overall, delegations, compactions),
		break_even: delegating.break_even && describeBreakEven(delegating.break_even),
		advice: describeAdvice(findings),
		rebuilds: describeRebuilds(findings),
		comparison: comparison && summariseComparison(comparison),
		trust: [
			...describeBacktest(backtest),
			"A replay assumes the same work, and cannot know whether the result would be as good.",
			...(totals.lower_bound ? ["Some usage was not logged or has no price, so the bill is a lower bound."] : []),
			"Dollars are list prices, unless you gave your own. On a subscription, read them as shares of your limit.",
		],
	};
}

function describeScope({ totals, sessions, since, until }: Findings): string {
	if (sessions === 0) return "No requests were found.";
	const days = since === null ? "" : since === until ? ` on ${since}` : ` from ${since} to ${until}`;
	const priced = `cost ${totals.lower_bound ? "at least " : ""}${formatUsd(totals.cost_usd)}`;
	const cost = totals.lower_bound && totals.cost_usd === 0 ? "have no known price" : priced;
	return `${plural(totals.messages, "request")} in ${plural(sessions, "session")}${days} ${cost}.`;
}

function describeAdvice({ advice, together, totals, by_class }: Findings): string {
	const mostlyUnknown = totals.cost_usd === 0 || by_class.other * 2 > totals.cost_usd;
	if (advice.length === 0 && mostlyUnknown)
		return "Cannot say: most of the bill has no known rates, or no requests in sight. --prices takes your own rates.";
	if (advice.length === 0) return "Nothing worth changing: no saving is both large and frequent enough to act on.";
	const withShare = (usd: number): string => `${roughUsd(usd)} (${roughPercent(usd / totals.cost_usd)} of the bill)`;
	const settings = advice.filter(({ code }) => code !== "work-inline");
	if (settings.length < 2)
		return `The largest would have saved ${advice[0]?.basis === "ceiling" ? "at most " : ""}${withShare(advice[0]?.saves_usd ?? 0)}.`;
	const { saves_usd: replayed, ceiling_usd: most } = together;
	const aside = settings.length < advice.length ? ", inline work aside" : "";
	if (replayed === 0) return `Savings overlap. Together they would have saved at most ${withShare(most)}${aside}.`;
	const ceiling = most > replayed ? `, or at most ${roughUsd(most)} with the ceilings` : "";
	return `Savings overlap. Together they would have saved ${withShare(replayed)}${ceiling}${aside}.`;
}
