import { plural } from "@fanmeter/metering/figures";
import type { Run } from "../corpus/schema.js";

export const armName = (arm: string): string => (arm === "fanout" ? "fan-out" : arm);

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Counts rounds from 1, as a run's progress lines do. A corpus counts them from 0. */
export const runName = ({ arm, n, round }: Pick<Run, "arm" | "n" | "round">): string =>
	`${armName(arm)} at ${plural(n, "unit")}, round ${round + 1}`;

/** Two decimals, or three where two would hide on which side of 1 the ratio lies. */
export function formatRatio(ratio: number): string {
	const short = ratio.toFixed(2);
	return ratio !== 1 && (short === "1.00" || ratio < 0.1) ? ratio.toFixed(3) : short;
}

export function formatInterval({ low, high }: { low: number | null; high: number | null }): string {
	return low === null || high === null ? "no interval" : `${formatRatio(low)} to ${formatRatio(high)}`;
}

/** The first few items, and a count of the rest. */
export function someOf(items: string[], shown = 3): string {
	return [...items.slice(0, shown), ...(items.length > shown ? [`and ${items.length - shown} more`] : [])].join("; ");
}
