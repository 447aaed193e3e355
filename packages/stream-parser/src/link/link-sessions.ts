import type { Ledger, LedgerSession, RequestRecord } from "@fanmeter/events";
import type { Digest, SessionDigest } from "../digest/digest.js";
import { assignRecords } from "./assign-records.js";
import { type LinkedAgent, linkAgents } from "./session-agents.js";
import { statementsOf } from "./statements.js";
import { markUnseenAgents } from "./unseen-agents.js";

export interface LinkedSession {
	session: LedgerSession;
	parts: SessionDigest[];
	/** By every name that an agent has. */
	agents: Map<string, LinkedAgent>;
}

export interface Linked {
	ledger: Ledger;
	sessions: LinkedSession[];
	records: Map<string, RequestRecord>;
}

/** Joins what any number of files say into one ledger, in which each request stands once. */
export function linkSessions(digests: Digest[]): Linked {
	const sessions = Array.from(groupBySession(digests), ([id, parts]): LinkedSession => {
		const project = parts.find((part) => part.project !== null)?.project ?? null;
		const session = { id, project, simulated: parts.some((part) => part.simulated) };
		return { session, parts, agents: linkAgents(session, parts) };
	});
	const records = assignRecords(sessions);
	markUnseenAgents(sessions);
	const agents = sessions.flatMap((linked) => [...new Set(linked.agents.values())]);
	return { ledger: { agents, statements: statementsOf(sessions, records) }, sessions, records };
}

/** Originals come before their forks, which were opened later, or else say that they are forks, or else go on longer. */
function groupBySession(digests: Digest[]): Map<string, SessionDigest[]> {
	const length = ({ sessions }: Digest): number =>
		sessions.reduce((sum, { threads }) => threads.reduce((sum, { records }) => sum + records.ids.length, sum), 0);
	const opened = (digest: Digest): number => digest.opened ?? Number.MAX_SAFE_INTEGER;
	const ordered = digests.toSorted(
		(a, b) => opened(a) - opened(b) || Number(a.forked) - Number(b.forked) || length(a) - length(b),
	);
	const groups = new Map<string, SessionDigest[]>();
	for (const part of ordered.flatMap((digest) => digest.sessions)) {
		const group = groups.get(part.id);
		if (group) group.push(part);
		else groups.set(part.id, [part]);
	}
	return groups;
}
