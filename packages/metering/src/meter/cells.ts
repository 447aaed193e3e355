import { isStandIn, type LedgerAgent, type LedgerSession } from "@fanmeter/events";
import type { Charge } from "../settle/charge.js";
import { addCharge, type Bucket, emptyBucket } from "./bucket.js";
import { dayNamer } from "./days.js";

/** The finest grain that a meter keeps. Every split is a sum of cells. */
export interface Cell extends Bucket {
	day: string;
	model: string;
	thread: string;
	agent_type: string;
	/** True when the totals are exact, but some of this cell's output is booked as unattributed. */
	share_lower_bound: boolean;
	unpriced: boolean;
	/** Subagents that began here, and what their first requests cost. */
	agents: number;
	first_request_cost_usd: number;
}

export interface OwnedCell {
	session: LedgerSession;
	agent: LedgerAgent | null;
	lastTime: number | null;
	cell: Cell;
}

/** An agent's charges lie together, so a new cell is begun only when the agent, the model or the day changes. */
export function cellsOf(charges: readonly Charge[]): OwnedCell[] {
	const dayOf = dayNamer();
	const cells: OwnedCell[] = [];
	let current: OwnedCell | undefined;
	for (const charge of charges) {
		const { session, agent, record, model, time } = charge;
		const day = dayOf(time);
		if (!agent || current?.agent !== agent || current.cell.model !== model || current.cell.day !== day) {
			current = { session, agent, lastTime: time, cell: emptyCell(day, charge) };
			cells.push(current);
		}
		const { cell } = current;
		addCharge(cell, charge);
		cell.share_lower_bound ||= !charge.exact;
		cell.unpriced ||= charge.cost_usd === null;
		if (time !== null && time > (current.lastTime ?? 0)) current.lastTime = time;
		if (agent?.thread !== "subagent" || record !== agent.records[0]) continue;
		cell.agents++;
		if (!isStandIn(record.request_id)) cell.first_request_cost_usd += charge.cost_usd ?? 0;
	}
	return cells;
}

export function emptyCell(
	day: string,
	{ model, thread, agent_type }: Pick<Cell, "model" | "thread" | "agent_type">,
): Cell {
	const keys = {
		day,
		model,
		thread,
		agent_type,
		share_lower_bound: false,
		unpriced: false,
		agents: 0,
		first_request_cost_usd: 0,
	};
	return Object.assign(keys, emptyBucket());
}
