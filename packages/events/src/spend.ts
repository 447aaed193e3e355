import type { Usage } from "./schema.js";
import { addUsage, NO_USAGE } from "./usage.js";

/** A sum of charges. It is exact, or an estimate, or a lower bound, and with nothing in it a lower bound is unknown. */
export interface Spend {
	requests: number;
	usage: Usage;
	cost_usd: number;
	/** An estimate of what was billed and not logged. It is no part of `cost_usd`, and leaves out models with no price. */
	missing_usd: number;
	unpriced_requests: number;
	exact: boolean;
	/** Present when a request's counts or its price are an estimate, so that the figures may also be too high. */
	estimated?: true;
}

export const NO_SPEND: Spend = {
	requests: 0,
	usage: NO_USAGE,
	cost_usd: 0,
	missing_usd: 0,
	unpriced_requests: 0,
	exact: true,
};

export function addSpend(a: Spend, b: Spend): Spend {
	return {
		requests: a.requests + b.requests,
		usage: addUsage(a.usage, b.usage),
		cost_usd: a.cost_usd + b.cost_usd,
		missing_usd: a.missing_usd + b.missing_usd,
		unpriced_requests: a.unpriced_requests + b.unpriced_requests,
		exact: a.exact && b.exact,
		...((a.estimated || b.estimated) && { estimated: true }),
	};
}

/** A new sum, which may be added to in place. */
export const emptySpend = (): Spend => addSpend(NO_SPEND, NO_SPEND);

export const isLowerBound = ({ exact, unpriced_requests }: Spend): boolean => !exact || unpriced_requests > 0;
