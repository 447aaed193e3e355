import type { Span } from "@fanmeter/analysis";

export interface Overlap {
	/** How many spans are open from each moment on. */
	steps: { time: number; open: number }[];
	peak: number;
}

export function countOpen(spans: Span[]): Overlap {
	const changes = new Map<number, number>();
	for (const { started_at, ended_at } of spans) {
		changes.set(started_at, (changes.get(started_at) ?? 0) + 1);
		changes.set(ended_at, (changes.get(ended_at) ?? 0) - 1);
	}
	let [open, peak] = [0, Math.min(spans.length, 1)];
	const steps: Overlap["steps"] = [];
	// Changes at one moment are netted, so a call that starts as another ends does not count as beside it.
	for (const [time, change] of [...changes].sort(([a], [b]) => a - b)) {
		open += change;
		peak = Math.max(peak, open);
		steps.push({ time, open });
	}
	return { steps, peak };
}
