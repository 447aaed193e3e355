import {
	addSpend,
	groupBy,
	type Ledger,
	type RunTree,
	type Session,
	type SessionAgent,
	type Spend,
	sessionOfTree,
} from "@fanmeter/events";
import type { Pricer } from "../pricing/pricer.js";
import { billLedger } from "./bills.js";
import { type Bill, type Charge, spendOf } from "./charge.js";

export interface PricedAgent extends SessionAgent {
	/** One for each of `records`, in order, and then whatever the source's totals add to this agent. */
	charges: Charge[];
	/** In the order of the calls that spawned them. */
	children: PricedAgent[];
	own: Spend;
	subtree: Spend;
}

/** One session's bill by agent. Its total is the agents' own bills and `unattributed`. */
export interface PricedTree extends Bill {
	/** Depth first, so a parent stands before its children. */
	agents: PricedAgent[];
	/** Exact wherever the source states totals, even if an agent's share is not. */
	total: Spend;
	/** What the source's totals hold that cannot be pinned on one agent. */
	unattributed: Spend;
}

/** A tree for each session. They are priced together, since a fork's totals include its original's. */
export function priceLedger(ledger: Ledger, pricer: Pricer): PricedTree[] {
	return billLedger(ledger, pricer).map(growTree);
}

/** Prices one session's requests, and books what its source states beyond them. */
export function settle(session: Session, pricer: Pricer): PricedTree {
	return priceLedger([session], pricer)[0] as PricedTree;
}

/** The bill of a run, or of as much of it as has been folded. */
export function priceRun(tree: RunTree, pricer: Pricer): PricedTree {
	return settle(sessionOfTree(tree), pricer);
}

/** Shares a bill out among its session's agents. */
export function growTree({ session, charges, cost_gap_usd }: Bill): PricedTree {
	const byAgent = groupBy(charges, ({ agent }) => agent);
	const agents = depthFirst(
		session.agents.map((agent) => {
			const charges = byAgent.get(agent) ?? [];
			const own = spendOf(charges, "share");
			return Object.assign({}, agent, { charges, children: [], own, subtree: own });
		}),
	);
	for (const agent of agents.toReversed()) {
		agent.subtree = agent.children.reduce((sum, child) => addSpend(sum, child.subtree), agent.own);
	}
	return {
		session,
		charges,
		cost_gap_usd,
		agents,
		total: spendOf(charges, "total"),
		unattributed: spendOf(byAgent.get(null) ?? [], "total"),
	};
}

/** Fills in `children`. An agent whose parent is missing, or is its own descendant, becomes a root, so that none is lost. */
function depthFirst(agents: PricedAgent[]): PricedAgent[] {
	const ids = new Set<string | undefined>(agents.map(({ id }) => id));
	const byParent = groupBy(agents, ({ parent_id }) => (ids.has(parent_id) ? parent_id : undefined));
	const placed = new Set<PricedAgent>();
	for (const root of [...(byParent.get(undefined) ?? []), ...agents]) {
		const stack = placed.has(root) ? [] : [root];
		for (let agent = stack.pop(); agent; agent = stack.pop()) {
			placed.add(agent);
			const children = (byParent.get(agent.id) ?? []).filter((child) => !placed.has(child));
			agent.children = inOrderOfCalls(children, agent);
			for (const child of agent.children.toReversed()) stack.push(child);
		}
	}
	return [...placed];
}

/** Sources list siblings in orders of their own, by file name or by start, and a replay's cost depends on the order. */
function inOrderOfCalls(children: PricedAgent[], { calls }: PricedAgent): PricedAgent[] {
	if (children.length < 2) return children;
	const places = new Map<string | undefined, number>();
	calls.forEach(({ id }, place) => void places.set(id, place));
	const placeOf = ({ spawn }: PricedAgent): number => places.get(spawn?.tool_call_id) ?? calls.length;
	return children.sort((a, b) => placeOf(a) - placeOf(b));
}

/** For a run that states each request's cost, as the engine's do. It needs no price list. */
export const STATED_COSTS_ONLY: Pricer = { costOf: () => null, ratesFor: () => null };
