import type { Usage } from "./schema.js";
import { addUsage, NO_USAGE } from "./usage.js";

/** A sum of charges. It is exact, or an estimate, or a lower bound, and with nothing in it a lower bound is unknown. */
export interface Spend {
	requests: number;
	usage: Usage;
	/** A lower bound when `exact` is false or `unpriced_requests` is above zero. */
	cost_usd: number;
	unpriced_requests: number;
	exact: boolean;
	/** Present when a request's counts or its price are an estimate, so that the figures may also be too high. */
	estimated?: true;
}

export const NO_SPEND: Spend = { requests: 0, usage: NO_USAGE, cost_usd: 0, unpriced_requests: 0, exact: true };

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
