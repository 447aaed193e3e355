import { groupBy, isStandIn, type Ledger, promptTokens, type RequestRecord, type Session } from "@fanmeter/events";
import { isClient, mayBeClients } from "../clients.js";
import { matchSpans } from "../otlp/match-spans.js";
import { cover, findEnd, keepRequests, listFollowers, listRecords, mergeVersions } from "./versions.js";

/** Joins sessions from exports, events and histories, so that each session and each request stands once. Earlier ones win ties. */
export function mergeSessions(given: Session[]): Ledger {
	const sessions = matchSpans(mergeBy(given, identify));
	const roots = findRoots(sessions);
	const whole = mergeBy(sessions, (session) => roots.get(identify(session)) ?? identify(session));
	if (whole.length === 1) return whole;
	const ledger: Ledger = [];
	const made = new Map<string, RequestRecord>();
	for (const session of whole.sort(originalsFirst)) {
		const own = withoutCopies(session, made);
		if (!own) continue;
		ledger.push(own);
		for (const record of listRecords(own)) made.set(record.request_id, record);
	}
	return ledger.map((session) => inherit(session, ledger));
}

function mergeBy(sessions: Session[], nameOf: (session: Session) => string): Session[] {
	return Array.from(groupBy(sessions, nameOf).values(), (versions) => versions.reduce(mergeVersions));
}

/** The same for a session however far it has grown. An application's runs share their session's id, and are each a Session. */
export function identify(session: Session): string {
	return isClient(session.source) ? session.id : `${session.id} ${listRecords(session)[0]?.request_id}`;
}

/** The subagents that started others. Where the file of one is gone, Codex's layout makes those a session under its id. */
export function listBranches({ source, agents }: Session): string[] {
	if (!mayBeClients(source)) return [];
	const parents = new Set(agents.map(({ parent_id }) => parent_id));
	return agents.slice(1).flatMap(({ id }) => (parents.has(id) ? id : []));
}

function findRoots(sessions: Session[]): Map<string, string> {
	return new Map(sessions.flatMap((session) => listBranches(session).map((id) => [id, session.id])));
}

/** Where no fork says that it is one, the session that ended first was the first to be deleted. */
function originalsFirst(a: Session, b: Session): number {
	return Number(holdsCopies(a)) - Number(holdsCopies(b)) || findEnd(listRecords(a)) - findEnd(listRecords(b));
}

function holdsCopies({ copied_until = -Infinity, agents }: Session): boolean {
	return (agents[0]?.records[0]?.time ?? Infinity) <= copied_until;
}

/** A fork that was read after its original was deleted holds the original's requests as its own. Null if that is all it holds. */
function withoutCopies(session: Session, made: Map<string, RequestRecord>): Session | null {
	const isCopy = ({ request_id, usage }: RequestRecord): boolean => {
		const original = made.get(request_id);
		return original !== undefined && promptTokens(original.usage) === promptTokens(usage);
	};
	const copies = new Set(listRecords(session).flatMap((record) => (isCopy(record) ? record.request_id : [])));
	if (copies.size === 0) return session;
	const agents = session.agents.flatMap((agent) => {
		const own = keepRequests(agent, (id) => !copies.has(id));
		const wasCopied = agent.spawn ? copies.has(agent.spawn.request_id) : own.records.length < agent.records.length;
		const isEmpty = own.records.every(({ request_id }) => isStandIn(request_id));
		return agent.thread !== "main" && wasCopied && isEmpty ? [] : own;
	});
	return agents.every(({ records }) => records.length === 0) ? null : { ...session, agents };
}

/** A fork's totals include what it copied, with the subagents that those requests spawned, which it may have been read without. */
function inherit(session: Session, ledger: Ledger): Session {
	if (session.statements.length === 0) return session;
	const others = ledger.filter((other) => other !== session);
	const made = new Map(others.flatMap(listRecords).map((record) => [record.request_id, record]));
	const statements = session.statements.map((statement) => {
		const followers = others.flatMap((other) => listFollowers(other, statement.covers));
		const replaced = new Set(followers.map(({ agent_id }) => agent_id));
		const whole = cover(statement, followers);
		const gone = (statement.inherited ?? []).filter(
			({ request_id, agent_id }) => !made.has(request_id) && !replaced.has(agent_id),
		);
		const inherited = [...gone, ...whole.covers.flatMap((id) => made.get(id) ?? [])];
		return inherited.length > 0 ? { ...whole, inherited } : statement;
	});
	return { ...session, statements };
}
