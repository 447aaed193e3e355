import type { AdviceReport, Cause, CauseRow } from "@fanmeter/analysis";

/** A report's bill as rows. It keeps no sessions or files, and does not say which tool ran a command. */
export function listReportRows({ by_cause, by_tool, by_prefix }: AdviceReport): CauseRow[] {
	const blank = { session_id: "", name: null, command: null, file: null, calls: 0 };
	return Object.entries(by_cause).flatMap(([key, { tokens, cost_usd }]): CauseRow[] => {
		const cause = key as Cause;
		const parts = Object.entries(cause === "result" ? by_tool : cause === "prefix" ? by_prefix : {});
		if (parts.length === 0) return [{ ...blank, cause, tokens, cost_usd }];
		return parts.map(([name, cost]) => ({ ...blank, ...cost, cause, name }));
	});
}
