import { dayNamer, type PricedTree, type Pricer } from "@fanmeter/metering";
import { measureHabits } from "./changes/habits.js";
import { priceStretches } from "./changes/kinds/delegate-reading.js";
import { packThreads } from "./changes/pack.js";
import { judgeSpawn } from "./delegation/delegation.js";
import { reviewSpawns } from "./delegation/review.js";
import type { ReadingStretch } from "./recommend/types.js";
import { readSession } from "./replay/spawns.js";
import { rebuildUsd, rebuiltTokens } from "./replay/steps.js";
import type { Delegation, Rebuild } from "./types.js";

export interface SessionAdvice {
	/** Whether each paid, oldest first. */
	delegations: Delegation[];
	rebuilds: Rebuild[];
	/** The reading that a subagent would have done for less, at the rates of this session's own or the defaults. */
	stretches: ReadingStretch[];
}

export function adviseSession(tree: PricedTree, pricer: Pricer, session = readSession(tree, pricer)): SessionAdvice {
	const { threads, spawns } = session;
	const rebuilds = threads.flatMap(({ agent, steps }) =>
		steps.flatMap((step) => {
			const { cause, record } = step;
			if (!cause) return [];
			const cost_usd = rebuildUsd(step);
			return { agent_id: agent.id, request_id: record.request_id, cause, tokens: rebuiltTokens(step), cost_usd };
		}),
	);
	const packed = packThreads(tree.session.id, session, new Set(), dayNamer());
	const basis = { pricer, range: {}, habits: measureHabits(packed) };
	const stretches = packed.flatMap((thread) => priceStretches(thread, basis).map(({ found }) => found));
	return {
		delegations: reviewSpawns(spawns)
			.map((spawn) => judgeSpawn(spawn, tree.session.id, pricer))
			.sort(oldestFirst),
		rebuilds,
		stretches: stretches.filter(({ saves_usd }) => saves_usd > 0),
	};
}

export function oldestFirst(a: Delegation, b: Delegation): number {
	return (a.time ?? 0) - (b.time ?? 0);
}
