import { addBucket, type Bucket } from "../meter/bucket.js";
import type { Cell, Subtotal } from "../meter/cells.js";
import { Tally } from "../meter/tally.js";

/** All that one transcript has used so far. Only the fields without a `?` are found in other tools' logs. */
export interface CostLogRow {
	format_version?: 1;
	timestamp?: string;
	transcript: string;
	project?: string | null;
	source?: string;
	simulated?: boolean;
	total: Bucket;
	by_model: Record<string, Bucket>;
	by_thread: Record<string, Bucket>;
	by_agent_type: Record<string, Bucket>;
	by_day: Record<string, Bucket>;
	agents_by_type?: Record<string, number>;
	/** The same usage by day, model and agent type at once, so that a range of days can be split, and priced again. */
	cells?: Cell[];
}

/** What a fork copied is left out, since it is its original's. */
export function costLogRow(transcript: string, { cells: owners }: Pick<Subtotal, "cells">, now: Date): CostLogRow {
	const tally = new Tally();
	const cells = new Map<string, Cell>();
	const agents = new Map<string, number>();
	for (const owned of owners.filter(({ cell }) => !cell.inherited)) {
		const { cell } = owned;
		tally.addCell(owned);
		const { day, model, thread, agent_type, speed, inference_geo, prompts_above, estimate } = cell;
		const key = JSON.stringify([day, model, thread, agent_type, speed, inference_geo, prompts_above, estimate]);
		const sum = cells.get(key);
		cells.set(key, sum ? addCell(sum, cell) : { ...cell });
		if (cell.agents > 0) agents.set(cell.agent_type, (agents.get(cell.agent_type) ?? 0) + cell.agents);
	}
	const { simulated, totals, by_model, by_thread, by_agent_type, by_day } = tally.splits(0);
	const session = owners[0]?.session;
	return {
		format_version: 1,
		timestamp: now.toISOString(),
		transcript,
		project: session?.repository ?? session?.project ?? null,
		source: session?.source,
		simulated,
		total: totals,
		by_model,
		by_thread,
		by_agent_type,
		by_day,
		agents_by_type: Object.fromEntries(agents),
		cells: [...cells.values()],
	};
}

function addCell(sum: Cell, part: Cell): Cell {
	addBucket(sum, part);
	sum.share_lower_bound ||= part.share_lower_bound;
	sum.unpriced ||= part.unpriced;
	if (part.web_searches) sum.web_searches = (sum.web_searches ?? 0) + part.web_searches;
	sum.agents += part.agents;
	sum.first_request_cost_usd += part.first_request_cost_usd;
	sum.first_request_lower_bound ||= part.first_request_lower_bound;
	return sum;
}

/** Claude Code names a transcript for its session. */
export function sessionOfRow({ transcript }: CostLogRow): string {
	return transcript.replace(/^.*[/\\]|\.jsonl$/g, "");
}

/** Rows that do not say are from the time when only Claude Code was read. */
export function rowSource({ source = "claude-code" }: CostLogRow): string {
	return source;
}
