import { groupBy } from "@fanmeter/events";
import { inRange } from "@fanmeter/metering";
import { median } from "@fanmeter/stats";
import type { Change } from "../recommend/types.js";
import { share, total } from "../sums.js";
import type { PackedThread, Request, Terms } from "./packed.js";
import { unpackRequests } from "./requests.js";
import type { History, Mechanism } from "./types.js";

/** Fewer cases than these may be chance. */
export const FEWEST_CASES = 3;
export const FEWEST_REQUESTS = 20;

export function isInScope({ agent_type }: PackedThread, { scope }: Change): boolean {
	if (scope === "all") return true;
	if (scope === "main") return agent_type === null;
	return scope === "subagents" ? agent_type !== null : agent_type === scope.agent_type;
}

export function listMainThreads({ threads }: History): PackedThread[] {
	return threads.filter(({ agent_type, requests }) => agent_type === null && requests);
}

export function groupByType({ threads }: History): [agentType: string, threads: PackedThread[]][] {
	const subagents = threads.filter(({ agent_type, requests }) => agent_type !== null && requests);
	return [...groupBy(subagents, ({ agent_type }) => agent_type as string)];
}

export function listTerms(threads: PackedThread[], { range }: Pick<History, "range">): Terms[] {
	return threads.flatMap(({ terms }) => terms.filter(({ day }) => inRange(day, range)));
}

export function countRequests(terms: Terms[]): number {
	return total(terms, ({ requests }) => requests);
}

/** The terms that share the key on which most was spent. */
export function dearestGroup<Key>(terms: Terms[], key: (terms: Terms) => Key): [Key, Terms[]] | undefined {
	const usd = (own: Terms[]): number => total(own, (one) => one.usd);
	return [...groupBy(terms, key)].sort(([, a], [, b]) => usd(b) - usd(a))[0];
}

/** Adds up a measure of each request in the period. */
export function sumRequests(
	threads: PackedThread[],
	{ range }: History,
	measure: (request: Request, last: Request | undefined) => number | boolean,
): number {
	return total(threads, (thread) => {
		const requests = unpackRequests(thread, range);
		return total(requests, (request) => (request.counts ? Number(measure(request, requests[request.index - 1])) : 0));
	});
}

export function medianFloor(threads: PackedThread[]): number | null {
	const floors = threads.flatMap(({ floor, forked }) => (forked ? [] : floor));
	return floors.length > 0 ? median(floors) : null;
}

/** The mechanism of a change that puts requests on other terms. */
export function shareOfRequests(name: string, has: (terms: Terms) => boolean): Mechanism {
	const measure = (threads: PackedThread[], history: History): number | null => {
		const terms = listTerms(threads, history);
		return share(countRequests(terms.filter(has)), countRequests(terms));
	};
	return { name, unit: "share", rises: true, measure };
}

export const FIRST_PROMPT: Mechanism = { name: "the first prompt", unit: "tokens", rises: false, measure: medianFloor };
