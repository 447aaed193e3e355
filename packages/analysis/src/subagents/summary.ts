import type { PricedTree, Pricer } from "@fanmeter/metering";
import { readThreads } from "../advice/replay/threads.js";
import { type FloorSample, sampleFloor } from "./floor.js";
import { findRepeats, type Repeat } from "./repeats.js";

/** What planning needs of one session's subagents. */
export interface SubagentSummary {
	id: string;
	project: string | null;
	simulated: boolean;
	subagents: number;
	floors: FloorSample[];
	repeats: Repeat[];
	/** Names each of their models whose price is an estimate. */
	estimates: string[];
}

/** A client's own upkeep says nothing of what delegating costs, so it is left out. */
export function summariseSubagents(tree: PricedTree, pricer: Pricer): SubagentSummary {
	const { id, project, simulated } = tree.session;
	const delegated = tree.agents.some(({ thread }) => thread === "subagent");
	const threads = delegated ? readThreads(tree, pricer).filter(({ agent }) => agent.thread === "subagent") : [];
	const floors = threads.flatMap((thread) => sampleFloor(thread, pricer) ?? []);
	const repeats = findRepeats(tree.session, threads);
	const estimates = new Set(tree.charges.flatMap(({ thread, estimate }) => (thread === "subagent" && estimate) || []));
	return { id, project, simulated, subagents: threads.length, floors, repeats, estimates: [...estimates] };
}
