import { isStandIn, type Ledger, type Session } from "@fanmeter/events";
import { identify } from "./merge.js";

/** What tells, without unpacking a session, whether another is the same one or shares requests with it. */
export interface Label {
	/** The same however far the session has grown. */
	key: string;
	id: string;
	source: string | null;
	user: string | null;
	/** The key of the first session that it is priced with, and the requests at which a fork's copy of it can begin. */
	ties: string[];
	/** How many requests each agent made. */
	requests: Record<string, number>;
}

export function labelSessions(ledger: Ledger): Label[] {
	const kin = ledger.length > 1 ? ledger.slice(0, 1).map(identify) : [];
	return ledger.map((session) => labelSession(session, kin));
}

export function labelSession(session: Session, ties: string[]): Label {
	const { id, source = null, user = null, agents } = session;
	const starts = agents[0]?.records.filter(({ after_compaction }, index) => index === 0 || after_compaction) ?? [];
	const counts = agents.map(({ id, records }) => [
		id,
		records.filter(({ request_id }) => !isStandIn(request_id)).length,
	]);
	return {
		key: identify(session),
		id,
		source,
		user,
		ties: [...new Set([...ties, ...starts.map(({ request_id }) => request_id)])],
		requests: Object.fromEntries(counts),
	};
}

/** Exported sessions that must be merged, with the indexes of the history's own ledgers that they touch. */
export interface MergeGroup<Entry> {
	entries: Entry[];
	ledgers: number[];
}

/**
 * Sorts exported sessions into groups that share nothing. `live` has the labels of each ledger that was read from a
 * history. An exported session that adds nothing to one of those is left out.
 */
export function planMerges<Entry extends Label>(exported: Entry[], live: Label[][]): MergeGroup<Entry>[] {
	const liveByKey = new Map(live.flat().map((label) => [label.key, label]));
	const entries = exported.filter((entry) => addsTo(liveByKey.get(entry.key), entry));
	const leaders = new Map<string, string>();
	const findLeader = (key: string): string => {
		let leader = key;
		for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next;
		if (leader !== key) leaders.set(key, leader);
		return leader;
	};
	for (const { key, ties } of entries.length > 0 ? [...entries, ...live.flat()] : []) {
		for (const tie of ties) if (findLeader(tie) !== findLeader(key)) leaders.set(findLeader(tie), findLeader(key));
	}
	const groups = new Map<string, MergeGroup<Entry>>();
	for (const entry of entries) {
		const group = groups.get(findLeader(entry.key)) ?? { entries: [], ledgers: [] };
		groups.set(findLeader(entry.key), group);
		group.entries.push(entry);
	}
	for (const [index, [first]] of live.entries()) if (first) groups.get(findLeader(first.key))?.ledgers.push(index);
	return [...groups.values()];
}

function addsTo(live: Label | undefined, { user, requests }: Label): boolean {
	if (!live || user !== null) return true;
	return Object.entries(requests).some(([agent, count]) => count > (live.requests[agent] ?? 0));
}
