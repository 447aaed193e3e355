import type { FinalStatus, Spend } from "@fanmeter/events";
import type { Run } from "../api/types.js";

export type Status = FinalStatus | "queued" | "running";

export const STATUS_LABELS: Record<Status, string> = {
	queued: "Queued",
	running: "Running",
	completed: "Completed",
	failed: "Failed",
	cancelled: "Stopped",
	limit: "Hit a limit",
	unknown: "Unknown",
};

const decimals = (digits: number): Intl.NumberFormat =>
	new Intl.NumberFormat("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const [WHOLE, CENTS, FINE] = [decimals(0), decimals(2), decimals(4)];
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

export const formatCount = (count: number): string => WHOLE.format(count);
export const formatCompact = (count: number): string => COMPACT.format(count);
export const formatClock = (time: number): string => CLOCK.format(time);
export const formatShare = (part: number, whole: number): string => `${Math.round((100 * part) / whole)}%`;
export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatWhen(time: number): string {
	return new Date(time).toDateString() === new Date().toDateString() ? CLOCK.format(time) : DAY.format(time);
}

/** Four decimals below a dollar, as the CLI prints them. A cost that is not known is never shown as zero. */
function formatUsd(usd: number | null): string {
	if (usd === null) return "No price";
	if (usd > 0 && usd < 0.00005) return "<$0.0001";
	return `$${(usd > 0 && usd < 1 ? FINE : CENTS).format(usd)}`;
}

/** A budget is usually a round figure, and then needs no more than cents. */
export const formatLimit = (usd: number): string => formatUsd(usd).replace(/(\.\d\d)00$/, "$1");

const formatFloor = (usd: number): string => `≥$${(usd > 0 && usd < 1 ? FINE : CENTS).format(usd)}`;

/** A call is priced when it ends, so work in progress has no figure until its first call has ended. */
const NOT_YET = "–";

export function formatSpend({ cost_usd, requests, unpriced_requests, exact }: Spend, status: Status): string {
	if (status === "running" && requests === 0) return NOT_YET;
	if (requests > 0 && unpriced_requests === requests) return formatUsd(null);
	return exact && unpriced_requests === 0 ? formatUsd(cost_usd) : formatFloor(cost_usd);
}

export function formatRunCost(run: Run): string {
	return run.status === "running" && run.cost_usd === 0 ? NOT_YET : formatCost(run);
}

export function formatCost({ cost_usd, exact }: Pick<Run, "cost_usd" | "exact">): string {
	return exact || cost_usd === null ? formatUsd(cost_usd) : formatFloor(cost_usd);
}

export function formatDuration(ms: number): string {
	if (ms < 59_950) return `${(ms / 1000).toFixed(ms < 995 ? 2 : 1)} s`;
	const seconds = Math.round(ms / 1000);
	if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
	const minutes = Math.round(seconds / 60);
	return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export const titleOf = ({ title }: { title: string | null }): string => title ?? "Untitled";
