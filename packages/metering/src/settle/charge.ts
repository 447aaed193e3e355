import {
	addUsage,
	type LedgerAgent,
	type LedgerSession,
	NO_USAGE,
	type RequestRecord,
	type Spend,
	type Usage,
} from "@fanmeter/events";

export const UNATTRIBUTED = "unattributed";

export type Thread = LedgerAgent["thread"] | typeof UNATTRIBUTED;

/** One line of a bill: a request, or what a source's own totals hold beyond the requests that it shows. */
export interface Charge {
	session: LedgerSession;
	thread: Thread;
	agent_type: string;
	/** Null where the charge cannot be pinned on one agent. */
	agent: LedgerAgent | null;
	/** Null for what a source states beyond its requests. */
	record: RequestRecord | null;
	model: string;
	time: number | null;
	usage: Usage;
	/** Null when it has no price. */
	cost_usd: number | null;
	/** False when its agent may have used more than the charges show. */
	exact: boolean;
	/** True when a source's totals include it, so that what it lacks is in another charge. */
	stated: boolean;
}

/** Totals are exact wherever a source states them, even if one agent's share is not. */
export function spendOf(charges: readonly Charge[], scope: "total" | "share"): Spend {
	const spend: Spend = { requests: 0, usage: NO_USAGE, cost_usd: 0, unpriced_requests: 0, exact: true };
	for (const charge of charges) {
		spend.usage = addUsage(spend.usage, charge.usage);
		spend.cost_usd += charge.cost_usd ?? 0;
		if (charge.record) spend.requests++;
		if (charge.cost_usd === null) spend.unpriced_requests++;
		spend.exact &&= charge.exact || (scope === "total" && charge.stated);
	}
	return spend;
}
