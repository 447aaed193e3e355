import { formatCost } from "@fanmeter/metering/figures";
import type { Run } from "../api/types.js";

/** A call is priced when it ends, so work in progress has no figure until its first call has ended. */
export function formatRunCost(run: Run): string {
	return run.status === "running" && run.cost_usd === 0 ? "–" : formatStoredCost(run);
}

export function formatStoredCost({ cost_usd, exact }: Pick<Run, "cost_usd" | "exact">): string {
	return formatCost(cost_usd ?? 0, cost_usd === null || (!exact && cost_usd > 0));
}

export const titleOf = ({ title }: { title: string | null }): string => title ?? "Untitled";
