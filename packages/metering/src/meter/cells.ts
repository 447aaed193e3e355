import {
	headerOf,
	isStandIn,
	promptTokens,
	type Session,
	type SessionAgent,
	type SessionHeader,
} from "@fanmeter/events";
import type { Speed } from "../pricing/rates.js";
import type { Bill, Charge } from "../settle/charge.js";
import { addCharge, type Bucket, emptyBucket } from "./bucket.js";
import { dayNamer } from "./days.js";

/** What a cell's charges have in common besides their model and day, so that a cost log can be priced later. */
interface CellTerms {
	speed?: Speed;
	inference_geo?: "us";
	/** The highest of `LONG_PROMPTS` that its prompts are above. */
	prompts_above?: number;
	/** Names the model, where its rates were an estimate. */
	estimate?: string;
	/** A fork copied these requests from an original that is gone. */
	inherited?: true;
}

/** The sizes from which some model has long-context rates. */
const LONG_PROMPTS = [272_000, 200_000, 128_000, 100_000];

/** The finest grain that a meter keeps. Every split is a sum of cells. */
export interface Cell extends Bucket, CellTerms {
	day: string;
	model: string;
	thread: string;
	agent_type: string;
	/** True when the totals are exact, but some of this cell's output is booked as unattributed. */
	share_lower_bound: boolean;
	unpriced: boolean;
	web_searches?: number;
	/** Subagents that began here, and what their first requests cost. */
	agents: number;
	first_request_cost_usd: number;
	first_request_lower_bound: boolean;
}

export interface Subagent {
	session_id: string;
	agent_id: string;
	agent_type: string;
	description?: string;
}

export interface OwnedCell {
	session: SessionHeader;
	/** One object for all the cells of one subagent. */
	subagent: Subagent | null;
	first_time?: number | null;
	last_time: number | null;
	cell: Cell;
}

/** A bill at the grain that a meter needs, in the local time zone. It is small, and plain data. */
export interface Subtotal {
	cells: OwnedCell[];
	cost_gap_usd: number;
}

/** An agent's charges lie together, so a new cell is begun only when the agent, the model, the day or the terms change. */
export function subtotalOf({ charges, cost_gap_usd }: Bill): Subtotal {
	const nameDay = dayNamer();
	const cells: OwnedCell[] = [];
	const subagents = new Map<SessionAgent | null, Subagent>();
	const headers = new Map<Session, SessionHeader>();
	let current: OwnedCell | undefined;
	let owner: SessionAgent | null = null;
	for (const charge of charges) {
		const { session, agent, record, model, time } = charge;
		const day = nameDay(time);
		const terms = findTerms(charge);
		const goesOn = current?.cell.model === model && current.cell.day === day && haveSameTerms(current.cell, terms);
		if (!current || !agent || agent !== owner || !goesOn) {
			if (agent?.thread === "subagent" && !subagents.has(agent)) {
				subagents.set(agent, {
					session_id: session.id,
					agent_id: agent.id,
					agent_type: agent.agent_type,
					description: agent.description,
				});
			}
			if (!headers.has(session)) headers.set(session, headerOf(session));
			current = {
				session: headers.get(session) as SessionHeader,
				subagent: subagents.get(agent) ?? null,
				first_time: time,
				last_time: time,
				cell: Object.assign(emptyCell(day, charge), terms),
			};
			owner = agent;
			cells.push(current);
		}
		const { cell } = current;
		addCharge(cell, charge);
		const searches = (record ?? charge).web_searches;
		if (searches) cell.web_searches = (cell.web_searches ?? 0) + searches;
		cell.share_lower_bound ||= !charge.exact;
		cell.unpriced ||= charge.cost_usd === null;
		if (time !== null && time > (current.last_time ?? 0)) current.last_time = time;
		if (agent?.thread !== "subagent" || record !== agent.records[0]) continue;
		cell.agents++;
		const cost = isStandIn(record.request_id) ? null : charge.cost_usd;
		cell.first_request_cost_usd += cost ?? 0;
		// Stated totals can complete an agent's output, but do not say which request it belongs to.
		cell.first_request_lower_bound ||= cost === null || !record.exact;
	}
	return { cells, cost_gap_usd };
}

function findTerms({ session, record, time, usage, estimate }: Charge): CellTerms {
	const terms: CellTerms = {};
	const prompt = record ? promptTokens(usage) : 0;
	const above = LONG_PROMPTS.find((size) => prompt > size);
	if (above) terms.prompts_above = above;
	if (record && record.speed !== "standard") terms.speed = record.speed;
	if (record?.inference_geo) terms.inference_geo = record.inference_geo;
	if (estimate) terms.estimate = estimate;
	if (session.copied_until === undefined) return terms;
	// What a fork's totals hold beyond its requests is then its original's subagents.
	const since = record ? time : session.agents[0]?.records[0]?.time;
	if ((since ?? Infinity) <= session.copied_until) terms.inherited = true;
	return terms;
}

function haveSameTerms(a: CellTerms, b: CellTerms): boolean {
	return (
		a.prompts_above === b.prompts_above &&
		a.speed === b.speed &&
		a.inference_geo === b.inference_geo &&
		a.estimate === b.estimate &&
		a.inherited === b.inherited
	);
}

function emptyCell(day: string, { model, thread, agent_type }: Pick<Cell, "model" | "thread" | "agent_type">): Cell {
	const keys = {
		day,
		model,
		thread,
		agent_type,
		share_lower_bound: false,
		unpriced: false,
		agents: 0,
		first_request_cost_usd: 0,
		first_request_lower_bound: false,
	};
	return Object.assign(keys, emptyBucket());
}
