import type { RunTree } from "@fanmeter/events";
import { groupBy } from "@fanmeter/events";
import { describeAction } from "../calls.js";
import type { Subagent } from "../subagents.js";
import { sumKnown } from "../sum-known.js";
import { findRead, isAmong, nameRead, type Read } from "./reads.js";

const CACHE_LIFETIME_MS = 300_000;

/** One text that several children of one parent each read. Dollars are for one token, and null without a price. */
export interface Repeat extends Read {
	key: string;
	paths: string[];
	readers: number;
	siblings: number;
	/** What the readers paid to write it to the cache and carry it afterwards. */
	paidUsd: number | null;
	/** What all the siblings would have paid to have it from the start. */
	sharedUsd: number | null;
	edited: boolean;
	project: string | null;
}

export function findRepeats(run: RunTree, subagents: Subagent[]): Repeat[] {
	const edited = [
		...new Set(run.tool_calls.map(describeAction).flatMap(({ kind, paths }) => (kind === "edit" ? paths : []))),
	];
	const families = groupBy(subagents, ({ node }) => node.parent_id);
	return [...families.values()].flatMap((siblings) => {
		const sharedUsd = sumKnown(siblings.map((agent, index) => shareUsd(agent, siblings.slice(0, index))));
		const reads = siblings.flatMap(listReads);
		return [...groupBy(reads, ({ key }) => key).values()]
			.filter((same) => same.length > 1)
			.map((same) => ({
				...same[0],
				paths: same.map(({ path }) => path),
				readers: same.length,
				siblings: siblings.length,
				paidUsd: sumKnown(same.map(({ paidUsd }) => paidUsd)),
				sharedUsd,
				edited: same.some(({ path }) => isAmong(path, edited)),
				project: run.project,
			}));
	});
}

/** An agent's first read of each text. */
function listReads(agent: Subagent): (Read & { key: string; paidUsd: number | null })[] {
	const reads = agent.calls.flatMap((call) => {
		const read = findRead(call);
		if (!read) return [];
		// The request after the call writes the result, and the rest read it. A stream may omit that last request.
		const later = agent.requests.length - agent.requests.findIndex(({ id }) => id === call.request_id) - 1;
		return [{ ...read, key: `${nameRead(read)}\n${read.text}`, paidUsd: tokenUsd(agent, 1, Math.max(0, later - 1)) }];
	});
	return [...groupBy(reads, ({ key }) => key).values()].map(([first]) => first);
}

/** An agent writes the pack unless an earlier one with the same prefix has left it in the cache. */
function shareUsd(agent: Subagent, earlier: Subagent[]): number | null {
	if (agent.requests.length === 0) return 0;
	const isWarm = earlier.some(
		({ node, requests }) =>
			node.agent_type === agent.node.agent_type &&
			requests[0]?.record.model === agent.requests[0]?.record.model &&
			(agent.node.started_at ?? 0) - (node.ended_at ?? Infinity) < CACHE_LIFETIME_MS,
	);
	const writes = isWarm ? 0 : 1;
	return tokenUsd(agent, writes, agent.requests.length - writes);
}

function tokenUsd({ requests: [first] }: Subagent, writes: number, reads: number): number | null {
	if (!first?.rates) return null;
	const { rates } = first;
	const write = first.record.usage.cache_write_1h_tokens > 0 ? rates.cache_write_1h : rates.cache_write_5m;
	return (writes * write + reads * rates.cache_read) / 1e6;
}
