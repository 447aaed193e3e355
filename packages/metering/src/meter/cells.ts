import {
	emptySpend,
	headerOf,
	isStandIn,
	promptTokens,
	type Session,
	type SessionAgent,
	type SessionHeader,
	type Spend,
} from "@fanmeter/events";
import type { Speed } from "../pricing/rates.js";
import { addCharge, type Bill, type Charge } from "../settle/charge.js";
import { type Bucket, bucketOf, emptyBucket } from "./bucket.js";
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
export function subtotalOf({ session, charges, cost_gap_usd }: Bill): Subtotal {
	const [header, nameDay] = [headerOf(session), dayNamer()];
	const cells: OwnedCell[] = [];
	const subagents = new Map<SessionAgent | null, Subagent>();
	const spends: Spend[] = [];
	const terms: CellTerms = {};
	let current: OwnedCell | undefined;
	let owner: SessionAgent | null = null;
	charges.forEach((charge) => {
		const { agent, model, time } = charge;
		const day = nameDay(time);
		readTerms(charge, terms);
		const goesOn = current?.cell.model === model && current.cell.day === day && haveSameTerms(current.cell, terms);
		if (!current || !agent || agent !== owner || !goesOn) {
			const isNew = agent?.thread === "subagent" && !subagents.has(agent);
			if (isNew) subagents.set(agent, describeSubagent(session, agent));
			const subagent = subagents.get(agent) ?? null;
			current = { session: header, subagent, first_time: time, last_time: time, cell: openCell(day, charge, terms) };
			owner = agent;
			cells.push(current);
			spends.push(emptySpend());
			if (isNew) countSubagent(current.cell, charge);
		}
		if (time !== null && time > (current.last_time ?? 0)) current.last_time = time;
		addCharge(spends.at(-1) as Spend, charge, "total");
		addToCell(current.cell, charge);
	});
	cells.forEach(({ cell }, at) => void Object.assign(cell, bucketOf(spends[at] as Spend)));
	return { cells, cost_gap_usd };
}

function describeSubagent(session: Session, { id, agent_type, description }: SessionAgent): Subagent {
	return { session_id: session.id, agent_id: id, agent_type, description };
}

/** What a cell keeps besides its sum. */
function addToCell(cell: Cell, charge: Charge): void {
	const { record } = charge;
	const searches = record ? record.web_searches : charge.web_searches;
	if (searches) cell.web_searches = (cell.web_searches ?? 0) + searches;
	cell.share_lower_bound ||= !charge.exact;
	cell.unpriced ||= charge.cost_usd === null;
}

/** By its first charge. One that ran and whose requests are all missing has a charge with no record. */
function countSubagent(cell: Cell, { record, cost_usd }: Charge): void {
	cell.agents++;
	const cost = !record || isStandIn(record.request_id) ? null : cost_usd;
	cell.first_request_cost_usd += cost ?? 0;
	// Stated totals can complete an agent's output, but do not say which request it belongs to.
	cell.first_request_lower_bound ||= cost === null || !record?.exact;
}

/** Fills in `terms`, so that no object is made for each charge. */
function readTerms({ session, record, time, usage, estimate }: Charge, terms: CellTerms): void {
	const prompt = record ? promptTokens(usage) : 0;
	// What a fork's totals hold beyond its requests is then its original's subagents.
	const since = record ? time : session.agents[0]?.records[0]?.time;
	terms.speed = record && record.speed !== "standard" ? record.speed : undefined;
	terms.inference_geo = record?.inference_geo;
	terms.prompts_above = LONG_PROMPTS.find((size) => prompt > size);
	terms.estimate = estimate;
	terms.inherited = (since ?? Infinity) <= (session.copied_until ?? -Infinity) || undefined;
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

function openCell(day: string, { model, thread, agent_type }: Charge, terms: CellTerms): Cell {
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
	return Object.assign(keys, emptyBucket(), terms);
}
