import { NO_SPEND } from "@fanmeter/events";
import { expect, test } from "vitest";
import { formatCompact, formatLimit, formatSeconds, formatSpend } from "../src/figures.js";

test.each([
	{ rule: "small change has four decimals", spend: { cost_usd: 0.01234 }, want: "$0.0123" },
	{ rule: "real money has cents", spend: { cost_usd: 1234.5 }, want: "$1,234.50" },
	{ rule: "a tiny cost is not zero", spend: { cost_usd: 1e-6 }, want: "<$0.0001" },
	{ rule: "no calls cost nothing", spend: { requests: 0 }, want: "$0.00" },
	{ rule: "an unknown price is not zero", spend: { unpriced_requests: 2 }, want: "no price" },
	{ rule: "unknown usage is not zero", spend: { requests: 0, exact: false }, want: "unknown" },
	{ rule: "a partly priced cost is a floor", spend: { cost_usd: 2, unpriced_requests: 1 }, want: "≥ $2.00" },
	{ rule: "an estimate is no floor", spend: { cost_usd: 0.5, exact: false, estimated: true }, want: "≈ $0.5000" },
	{ rule: "nor is it one in part", spend: { cost_usd: 2, unpriced_requests: 1, estimated: true }, want: "≈ $2.00" },
])("$rule", ({ spend, want }) => {
	expect(formatSpend({ ...NO_SPEND, requests: 2, ...spend })).toBe(want);
});

test("the order in which dollars were added does not change their last digit", () => {
	const costs = [0.01005 - 1e-17, 0.01005 + 1e-17].map((cost_usd) => formatSpend({ ...NO_SPEND, cost_usd }));
	expect(costs).toEqual(["$0.0101", "$0.0101"]);
});

test("a figure that rounds up to the next unit takes that unit", () => {
	expect([59.99, 3599.7].map(formatSeconds)).toEqual(["1 min 0 s", "1 h 0 min"]);
	expect([999, 4400, 999_960, 2e9].map(formatCompact)).toEqual(["999", "4.4K", "1M", "2B"]);
	expect(formatSpend({ ...NO_SPEND, cost_usd: 0.99996 })).toBe("$1.00");
});

test("a round figure keeps its cents, and no further zeros", () => {
	expect([25, 0.2, 0.005, 0.0123].map(formatLimit)).toEqual(["$25.00", "$0.20", "$0.005", "$0.0123"]);
});
