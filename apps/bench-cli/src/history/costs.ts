import type { Spend } from "@fanmeter/events";
import type { Bucket } from "@fanmeter/metering";
import { formatCost } from "../output/figures.js";

/** An agent with no request in sight lacks its usage, not its price. */
const UNKNOWN = "unknown";

export function formatSpend({ requests, cost_usd, exact, unpriced_requests }: Spend): string {
	if (!exact && requests + unpriced_requests + cost_usd === 0) return UNKNOWN;
	return formatCost(cost_usd, !exact || unpriced_requests > 0);
}

export function formatBucketCost({ messages, output_tokens, cost_usd, lower_bound }: Bucket): string {
	if (lower_bound && messages + output_tokens + cost_usd === 0) return UNKNOWN;
	return formatCost(cost_usd, lower_bound);
}
