import { isStandIn, type Ledger, type Session, type SessionStart, startOf } from "@fanmeter/events";
import { identify, listBranches } from "./merge.js";

/** What tells, without unpacking a session, whether another is the same one or shares requests with it. */
export interface Label {
	/** The same however far the session has grown. */
	key: string;
	id: string;
	source: string | null;
	user: string | null;
	project: string | null;
	repository: string | null;
	start: SessionStart | null;
	/** The first session that it is priced with, its subagents that started others, and the requests at which a fork's copy of it can begin. */
	ties: string[];
	/** Each agent's last request. A history that still has them all has the whole session. */
	ends: string[];
}

export function labelSessions(ledger: Ledger): Label[] {
	const kin = ledger.length > 1 ? ledger.slice(0, 1).map(({ id }) => id) : [];
	return ledger.map((session) => labelSession(session, kin));
}

export function labelSession(session: Session, ties: string[]): Label {
	const { id, source = null, user = null, project, repository = null, agents } = session;
	const starts = agents[0]?.records.filter(({ after_compaction }, index) => index === 0 || after_compaction) ?? [];
	return {
		key: identify(session),
		id,
		source,
		user,
		project,
		repository,
		start: startOf(session),
		ties: [...new Set([...ties, ...listBranches(session), ...starts.map(({ request_id }) => request_id)])],
		ends: listEnds(session),
	};
}

export function listEnds({ agents }: Session): string[] {
	return agents.flatMap(
		({ records }) => records.findLast(({ request_id }) => !isStandIn(request_id))?.request_id ?? [],
	);
}
