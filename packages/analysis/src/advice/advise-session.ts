import type { PricedTree, Pricer } from "@fanmeter/metering";
import { judgeSpawn } from "./delegation/delegation.js";
import { readSession } from "./replay/spawns.js";
import { rebuildUsd, rebuiltTokens } from "./replay/steps.js";
import type { Delegation, Rebuild } from "./types.js";

/** Whether each of one session's delegations paid, oldest first, and which of its requests rebuilt the cache. */
export function adviseSession(tree: PricedTree, pricer: Pricer): { delegations: Delegation[]; rebuilds: Rebuild[] } {
	const { threads, spawns } = readSession(tree, pricer);
	const rebuilds = threads.flatMap(({ agent, steps }) =>
		steps.flatMap((step) => {
			const { cause, record } = step;
			if (!cause) return [];
			const cost_usd = rebuildUsd(step);
			return { agent_id: agent.id, request_id: record.request_id, cause, tokens: rebuiltTokens(step), cost_usd };
		}),
	);
	return { delegations: spawns.map((spawn) => judgeSpawn(spawn, tree.session.id, pricer)).sort(oldestFirst), rebuilds };
}

export function oldestFirst(a: Delegation, b: Delegation): number {
	return (a.time ?? 0) - (b.time ?? 0);
}
