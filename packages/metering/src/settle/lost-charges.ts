import { NO_USAGE, promptTokens, type Session } from "@fanmeter/events";
import type { Charge } from "./charge.js";

/**
 * A charge for each agent whose requests are not all in sight. It adds nothing, and makes the sums that it is in lower bounds.
 * Where a session's totals are stated they stay exact, and if they hold no prompt beyond its requests, nothing is lost.
 */
export function lostCharges(session: Session, charges: Charge[]): Charge[] {
	const stated = session.statements.length > 0;
	if (stated && !charges.some(({ record, usage }) => !record && promptTokens(usage) > 0)) return [];
	return session.agents
		.filter(({ incomplete }) => incomplete)
		.map((agent) => {
			const { thread, agent_type } = agent;
			// It joins a model and a day that the bill already has.
			const { model = "unknown", time = null } = agent.records.at(-1) ?? charges.at(-1) ?? {};
			const nothing = { record: null, usage: NO_USAGE, cost_usd: 0, exact: false };
			return { session, thread, agent_type, agent, model, time, stated, ...nothing };
		});
}
