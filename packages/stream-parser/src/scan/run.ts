import type { Ledger, RunEvent } from "@fanmeter/events";

export interface Run {
	events: RunEvent[];
	ledger: Ledger;
}

/** Its session's id, or else its own. */
export function nameRun({ events, ledger }: Run): string {
	return ledger.agents[0]?.session.id ?? events[0]?.run_id ?? "";
}

export function joinLedgers(parts: { ledger: Ledger }[]): Ledger {
	return {
		agents: parts.flatMap(({ ledger }) => ledger.agents),
		statements: parts.flatMap(({ ledger }) => ledger.statements),
	};
}
