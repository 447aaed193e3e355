import { type Ledger, NO_USAGE, promptTokens } from "@fanmeter/events";
import type { Charge } from "./charge.js";

/**
 * A charge for each agent whose requests are not all in sight. It adds nothing, and makes the sums that it is in lower bounds.
 * Where a session's totals are stated they stay exact, and if they hold no prompt beyond its requests, nothing is lost.
 */
export function lostCharges({ agents, statements }: Ledger, charges: Charge[]): Charge[] {
	const incomplete = agents.filter((agent) => agent.incomplete);
	if (incomplete.length === 0) return [];
	const withTotals = new Set(statements.map(({ session }) => session));
	const unshown = charges.filter(({ record, usage }) => !record && promptTokens(usage) > 0);
	const withUnshown = new Set(unshown.map(({ session }) => session));
	const lastCharges = new Map(charges.map((charge) => [charge.session, charge]));
	return incomplete.flatMap((agent) => {
		const { session, thread, agent_type } = agent;
		const stated = withTotals.has(session);
		if (stated && !withUnshown.has(session)) return [];
		// It joins a model and a day that the bill already has.
		const { model = "unknown", time = null } = agent.records.at(-1) ?? lastCharges.get(session) ?? {};
		const nothing = { record: null, usage: NO_USAGE, cost_usd: 0, exact: false };
		return { session, thread, agent_type, agent, model, time, stated, ...nothing };
	});
}
