import { formatCount, formatUsd, hedge } from "../figures.js";
import type { Bucket } from "./bucket.js";
import type { Meter } from "./meter.js";

const METRICS = {
	cost: { read: (bucket: Bucket): number => bucket.cost_usd, format: formatUsd, hedge },
	tokens: { read: countTokens, format: formatCount },
	requests: { read: (bucket: Bucket): number => bucket.messages, format: formatCount },
};
const GATE =
	/^(?:(source|agent-type|thread|model|day|project|user|session)\s*:)?\s*(cost|tokens|requests)\s*(>=?)\s*\$?(\d*\.?\d+)$/;

/** A ceiling on a meter's total, or on each row of one of its splits. */
export interface MeterGate {
	condition: string;
	judge: (meter: Meter) => { condition: string; failed: boolean; detail: string };
}

/** Reads a condition such as `cost>50` or `session:tokens>=1000000`. Null when it is none. */
export function parseMeterGate(condition: string): MeterGate | null {
	const [, split, metric, test, limit] = GATE.exec(condition.trim()) ?? [];
	if (metric === undefined) return null;
	const { read, format } = METRICS[metric as keyof typeof METRICS];
	const judge: MeterGate["judge"] = (meter) => {
		const rows = split ? (meter[`by_${split.replace("-", "_")}` as "by_day"] ?? {}) : { "the total": meter.totals };
		const [[name, bucket] = ["the total", meter.totals]] = Object.entries(rows).sort(
			([, a], [, b]) => read(b) - read(a),
		);
		const reading = `${name} has ${hedge(bucket)}${format(read(bucket))}`;
		const failed = read(bucket) > Number(limit) || (test === ">=" && read(bucket) === Number(limit));
		// CI must not pass because dollars were left out.
		if (!failed && metric === "cost" && meter.unpriced_models.length > 0)
			return {
				condition,
				failed: true,
				detail: `it cannot be judged, as ${meter.unpriced_models.join(", ")} has no price`,
			};
		return { condition, failed, detail: reading };
	};
	return { condition, judge };
}

function countTokens(bucket: Bucket): number {
	return (
		bucket.input_tokens + bucket.cache_creation_input_tokens + bucket.cache_read_input_tokens + bucket.output_tokens
	);
}
