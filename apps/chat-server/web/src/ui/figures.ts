import { formatCost } from "@fanmeter/metering/figures";
import type { Run } from "../api/types.js";

/** A call is priced when it ends, so work in progress has no figure until its first call has ended. */
export function formatRunCost(run: Run): string {
	return run.status === "running" && run.cost_usd === 0 ? "–" : formatStoredCost(run);
}

export function formatStoredCost(spend: Pick<Run, "cost_usd" | "priced_usd" | "exact" | "estimated">): string {
	const { cost_usd, priced_usd, exact, estimated } = spend;
	return formatCost(priced_usd, cost_usd === null || (!exact && priced_usd > 0), estimated);
}

export const titleOf = ({ title }: { title: string | null }): string => title ?? "Untitled";
