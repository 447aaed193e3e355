import { expect, test } from "vitest";
import { formatDuration, formatSpend } from "../../../web/src/ui/figures.js";

test.each([
	{ rule: "small change has four decimals", spend: { cost_usd: 0.01234 }, want: "$0.0123" },
	{ rule: "real money has cents", spend: { cost_usd: 1234.5 }, want: "$1,234.50" },
	{ rule: "a tiny cost is not zero", spend: { cost_usd: 1e-6 }, want: "<$0.0001" },
	{ rule: "no calls cost nothing", spend: { requests: 0 }, want: "$0.00" },
	{ rule: "a call in flight is not free", spend: { requests: 0 }, status: "running", want: "–" },
	{ rule: "an unknown cost is not zero", spend: { unpriced_requests: 2 }, want: "No price" },
	{ rule: "a partly priced cost is a floor", spend: { cost_usd: 2, unpriced_requests: 1 }, want: "≥$2.00" },
	{ rule: "a cut call's cost is a floor", spend: { cost_usd: 0.5, exact: false }, want: "≥$0.5000" },
])("$rule", ({ spend, status = "completed", want }) => {
	expect(formatSpend({ requests: 2, cost_usd: 0, unpriced_requests: 0, exact: true, ...spend }, status)).toBe(want);
});

test.each([
	[40, "0.04 s"],
	[999, "1.0 s"],
	[59_990, "1m 0s"],
	[3_599_700, "1h 0m"],
])("%d ms reads %s", (ms, want) => expect(formatDuration(ms)).toBe(want));
