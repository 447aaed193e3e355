import type { ListedTask } from "../agents/inbox.js";
import { head } from "../tools/cut.js";

/** Which of a call's results the parent is shown, and how much of each. */
export interface Listing {
	all: ListedTask[];
	shown: ListedTask[];
	cap: number;
	/** Without the costs, and without `truncated` where it is false. */
	isLean?: boolean;
	omittedForBudget?: number;
}

/** However many tasks share the room, each keeps enough to say how it went. */
export const LEAST_SUMMARY_CHARS = 200;
/** About what stands around a summary, and around the list. The text itself is what is held to the limit. */
const FULL_FRAME_CHARS = 125;
const LEAN_FRAME_CHARS = 55;
const LIST_FRAME_CHARS = 140;
/** A limit below this was set to keep summaries short. No result is left out to make room for the JSON around them. */
const SMALL_ROOM_CHARS = 4000;
const SHORTEST_SUMMARY_CHARS = 20;

export function serialize({ all, shown, cap, isLean, omittedForBudget = 0 }: Listing): string {
	const omitted = all.length - shown.length;
	const results = (omitted > 0 ? shown.toSorted((a, b) => a.task_index - b.task_index) : shown).map((result) =>
		toEntry(result, cap, isLean),
	);
	if (omitted === 0) return JSON.stringify({ results });
	return JSON.stringify({
		omitted_for_budget: omittedForBudget || undefined,
		omitted_for_size: omitted - omittedForBudget || undefined,
		omitted_statuses: countOmitted(all, shown),
		results,
	});
}

/**
 * Gives up, in this order, until the text fits: the ends of long summaries, the tasks that never started, the costs, and
 * the last results.
 */
export function fitToSize(listing: Listing, room: number): { listing: Listing; text: string } {
	const started = listing.shown.filter(({ code }) => code !== "maxAgents");
	const isSmall = room < SMALL_ROOM_CHARS;
	const leastCap = Math.min(listing.cap, isSmall ? SHORTEST_SUMMARY_CHARS : LEAST_SUMMARY_CHARS);
	const lean = { ...listing, shown: started, isLean: true };
	for (const form of [listing, { ...listing, shown: started }, lean]) {
		const frames = form.shown.length * (form.isLean ? LEAN_FRAME_CHARS : FULL_FRAME_CHARS);
		const share = fairShare(form.shown, room - frames - (form.shown.length < form.all.length ? LIST_FRAME_CHARS : 0));
		for (let cap = Math.min(form.cap, share); cap >= leastCap; cap = Math.ceil(cap * 0.9) - 1) {
			const text = serialize({ ...form, cap });
			if (text.length <= room) return { listing: { ...form, cap }, text };
		}
	}
	if (isSmall) {
		const cap = Math.min(listing.cap, Math.max(leastCap, fairShare(started, room)));
		return fitToSize({ ...lean, cap }, SMALL_ROOM_CHARS);
	}
	let left = room - LIST_FRAME_CHARS;
	const shown: ListedTask[] = [];
	for (const result of rank(started)) {
		left -= JSON.stringify(toEntry(result, leastCap, true)).length + 1;
		if (left < 0) break;
		shown.push(result);
	}
	const fewer = { ...lean, shown, cap: leastCap };
	return { listing: fewer, text: serialize(fewer) };
}

/** Those that were completed say the most. */
export function rank(results: ListedTask[]): ListedTask[] {
	return [
		...results.filter(({ status }) => status === "completed"),
		...results.filter(({ status }) => status !== "completed"),
	];
}

/** The largest cap at which all the summaries fit the room. Short ones leave their share to long ones. */
export function fairShare(results: ListedTask[], room: number): number {
	const lengths = Uint32Array.from(results, ({ summary }) => summary.length).sort();
	let left = room;
	for (let index = 0; index < lengths.length; index++) {
		const share = Math.floor(left / (lengths.length - index));
		if ((lengths[index] as number) > share) return share;
		left -= lengths[index] as number;
	}
	return Math.max(room, LEAST_SUMMARY_CHARS);
}

function toEntry(task: ListedTask, cap: number, isLean = false): object {
	const { task_index, agent_id, status, code, summary, cost_usd } = task;
	if (status === "running") return { task_index, agent_id, status };
	const truncated = summary.length > cap;
	return {
		task_index,
		agent_id,
		status,
		code,
		summary: truncated ? `${head(summary, cap)} [cut from ${summary.length} characters]` : summary,
		truncated: isLean ? truncated || undefined : truncated,
		cost_usd: isLean ? undefined : cost_usd && Math.round(cost_usd * 1e9) / 1e9,
	};
}

function countOmitted(all: ListedTask[], shown: ListedTask[]): Record<string, number> {
	const listed = new Set(shown);
	const counts: Record<string, number> = {};
	for (const result of all) if (!listed.has(result)) counts[result.status] = (counts[result.status] ?? 0) + 1;
	return counts;
}
