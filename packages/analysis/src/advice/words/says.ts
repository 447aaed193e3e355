import { describeCost, plural } from "@fanmeter/metering/figures";
import { describeRebuilds } from "../../causes/words.js";
import { describeBreakEven, describeVerdict } from "../delegation/words.js";
import { describeBacktest } from "../report/backtest.js";
import type { AdviceReport } from "../types.js";
import { describeAdvice, describeTarget, describeTeam } from "./advice.js";
import { summariseComparison } from "./spending.js";

type Findings = Omit<AdviceReport, "says" | "warnings">;

export function putInWords(findings: Findings, compactions: number): AdviceReport["says"] {
	const { delegating, delegations, comparison, backtest, totals } = findings;
	return {
		scope: describeScope(findings),
		verdict: describeVerdict(delegating.overall, delegations, compactions),
		break_even: delegating.break_even && describeBreakEven(delegating.break_even),
		advice: describeAdvice(findings),
		target: findings.target && describeTarget(findings.target, totals.cost_usd),
		team: describeTeam(findings),
		rebuilds: describeRebuilds(findings),
		comparison: comparison && summariseComparison(comparison),
		trust: [
			...describeBacktest(backtest),
			"A replay assumes the same work, and cannot know whether the result would be as good.",
			...describeGaps(totals),
			"Dollars are list prices, unless you gave your own. On a subscription, read them as shares of your limit.",
		],
	};
}

function describeGaps({ estimated, lower_bound }: Findings["totals"]): string[] {
	if (estimated) return ["Some usage or prices are estimated, so the bill may be too high or too low."];
	return lower_bound ? ["Some usage was not logged or has no price, so the bill is a lower bound."] : [];
}

function describeScope({ totals, sessions, since, until }: Findings): string {
	if (sessions === 0) return "No requests were found.";
	const days = since === null ? "" : since === until ? ` on ${since}` : ` from ${since} to ${until}`;
	return `${plural(totals.messages, "request")} in ${plural(sessions, "session")}${days} ${describeCost(totals)}.`;
}
