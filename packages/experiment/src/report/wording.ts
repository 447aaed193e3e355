import { plural } from "@fanmeter/metering/figures";
import type { Run } from "../corpus/schema.js";

export const armName = (arm: string): string => (arm === "fanout" ? "fan-out" : arm);

export const workName = ({ n, tasks }: { n: number; tasks?: number }): string =>
	tasks === undefined
		? `at ${plural(n, "unit")}`
		: `over ${plural(tasks, "task")}${n > 1 ? ` at ${plural(n, "unit")}` : ""}`;

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Counts rounds from 1, as a run's progress lines do. A corpus counts them from 0. */
export function runName({ arm, n, round, task }: Pick<Run, "arm" | "n" | "round" | "task">): string {
	return `${armName(arm)} ${placeName({ n, task })}, round ${round + 1}`;
}

export const placeName = ({ n, task }: Pick<Run, "n" | "task">): string =>
	task === undefined ? workName({ n }) : `on ${task}`;

export const formatScore = (score: number): string => score.toFixed(2);

/** With its sign, and as many decimals as show on which side of 0 it lies. */
export function formatDifference(difference: number): string {
	const size = Math.abs(difference);
	return size < 1e-9 ? "0.00" : `${difference < 0 ? "-" : "+"}${size < 0.005 ? size.toPrecision(1) : size.toFixed(2)}`;
}

/** Two decimals, or three where two would hide on which side of 1 the ratio lies. */
export function formatRatio(ratio: number): string {
	const short = ratio.toFixed(2);
	return ratio !== 1 && (short === "1.00" || ratio < 0.1) ? ratio.toFixed(3) : short;
}

export function formatInterval({
	low,
	high,
	metric,
}: {
	low: number | null;
	high: number | null;
	metric?: string;
}): string {
	const format = metric === "score" ? formatDifference : formatRatio;
	return low === null || high === null ? "no interval" : `${format(low)} to ${format(high)}`;
}

/** The first few items, and a count of the rest. */
export function listSome(items: string[], shown = 3): string {
	return [...items.slice(0, shown), ...(items.length > shown ? [`and ${items.length - shown} more`] : [])].join("; ");
}
