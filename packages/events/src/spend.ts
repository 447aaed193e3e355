import type { RequestRecord } from "./schema.js";
import type { Spend } from "./tree.js";
import { addUsage, NO_USAGE } from "./usage.js";

export const NO_SPEND: Spend = { requests: 0, usage: NO_USAGE, cost_usd: 0, unpriced_requests: 0, exact: true };

export function toSpend(record: RequestRecord, costUsd: number | null): Spend {
	return {
		requests: 1,
		usage: record.usage,
		cost_usd: costUsd ?? 0,
		unpriced_requests: costUsd === null ? 1 : 0,
		exact: record.exact,
		...(record.estimated && { estimated: true }),
	};
}

export function addSpend(a: Spend, b: Spend): Spend {
	return {
		requests: a.requests + b.requests,
		usage: addUsage(a.usage, b.usage),
		cost_usd: a.cost_usd + b.cost_usd,
		unpriced_requests: a.unpriced_requests + b.unpriced_requests,
		exact: a.exact && b.exact,
		...((a.estimated || b.estimated) && { estimated: true }),
	};
}
