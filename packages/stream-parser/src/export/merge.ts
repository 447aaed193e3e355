import {
	groupBy,
	isStandIn,
	type Ledger,
	mergeRecords,
	promptTokens,
	type RequestRecord,
	type Session,
	type SessionAgent,
	type Statement,
} from "@fanmeter/events";
import { repair, samePrompt } from "../link/requests.js";
import { SOURCES } from "../sources/sources.js";

/** Joins sessions from exports and histories, so that each session and each request stands once. Earlier ones win ties. */
export function mergeSessions(sessions: Session[]): Ledger {
	const whole = Array.from(groupBy(sessions, identify).values(), (versions) => versions.reduce(mergeVersions));
	if (whole.length === 1) return whole;
	const ledger: Ledger = [];
	const made = new Map<string, RequestRecord>();
	for (const session of whole.sort(originalsFirst)) {
		const own = withoutCopies(session, made, ledger);
		if (!own) continue;
		ledger.push(own);
		for (const record of listRecords(own)) made.set(record.request_id, record);
	}
	return ledger;
}

/** The same for a session however far it has grown. An application's runs share their session's id, and are each a Session. */
export function identify(session: Session): string {
	return SOURCES.some(({ name }) => name === session.source)
		? session.id
		: `${session.id} ${listRecords(session)[0]?.request_id}`;
}

/** A client deletes subagents' files one by one, so either version may hold agents that the other lacks. */
export function mergeVersions(a: Session, b: Session): Session {
	const [base, other] = isFurther(listRecords(b), listRecords(a)) ? [b, a] : [a, b];
	const others = new Map(other.agents.map((agent) => [agent.id, agent]));
	const agents = base.agents.map((agent) => {
		const rival = others.get(agent.id);
		others.delete(agent.id);
		return rival && isFurther(rival.records, agent.records) ? restore(agent, rival) : agent;
	});
	const held = new Set(agents.flatMap(({ records }) => records.map(({ request_id }) => request_id)));
	const lost = [...others.values()].filter(({ records }) => !records.some(({ request_id }) => held.has(request_id)));
	const merged = { ...base, agents: [...agents, ...lost] };
	if (other.user !== undefined) merged.user ??= other.user;
	// A worktree that has been removed no longer tells its repository.
	if (other.repository && other.project === base.project) merged.repository ??= other.repository;
	return { ...merged, statements: mergeStatements(base, other, merged) };
}

/** Of an agent whose file is gone, its spawn's result still tells the last request, and may tell it more fully. */
function restore({ spawn, records: told }: SessionAgent, stored: SessionAgent): SessionAgent {
	const standIn = told.find(({ request_id }) => isStandIn(request_id));
	const records = [...stored.records];
	if (standIn) {
		const at = records.findLastIndex(({ usage }) => samePrompt(usage, standIn.usage));
		const shown = records[at];
		if (shown) records[at] = mergeRecords(shown, repair(shown, standIn));
		else records.push(standIn);
	}
	return { ...stored, records, spawn: spawn ?? stored.spawn };
}

/** Totals that were read without a subagent's file cover too few requests, and would bill the others again as a remainder. */
function mergeStatements(base: Session, other: Session, merged: Session): Session["statements"] {
	if (base.statements.length === 0) return other.statements;
	const shown = new Set(listRecords(base).map(({ request_id }) => request_id));
	const restored = merged.agents.filter(({ records }) => records.some(({ request_id }) => !shown.has(request_id)));
	return base.statements.map((statement) => cover(statement, listFollowers(restored, statement.covers)));
}

/** The requests of the agents that these requests spawned, at any depth. */
function listFollowers(agents: SessionAgent[], requestIds: Iterable<string>): RequestRecord[] {
	const reached = new Set(requestIds);
	const bySpawn = groupBy(agents, ({ spawn }) => spawn?.request_id);
	const followers: RequestRecord[] = [];
	for (const id of reached) {
		for (const record of bySpawn.get(id)?.flatMap(({ records }) => records) ?? []) {
			followers.push(record);
			reached.add(record.request_id);
		}
	}
	return followers;
}

function cover(statement: Statement, records: RequestRecord[]): Statement {
	const known = new Set(statement.covers);
	const added = records.map(({ request_id }) => request_id).filter((id) => !known.has(id));
	return { ...statement, covers: [...added, ...known] };
}

/** Whether these requests go on later than the others, or else are more, or else were counted more fully. */
function isFurther(records: RequestRecord[], others: RequestRecord[]): boolean {
	const [a, b] = [measure(records), measure(others)];
	return (a.end - b.end || a.count - b.count || a.output - b.output) > 0;
}

function measure(records: RequestRecord[]): { end: number; count: number; output: number } {
	const size = { end: 0, count: 0, output: 0 };
	for (const { request_id, time, usage } of records) {
		size.output += usage.output_tokens;
		if (isStandIn(request_id)) continue;
		size.end = Math.max(size.end, time ?? 0);
		size.count += 1;
	}
	return size;
}

/** Where no fork says that it is one, the session that ended first was the first to be deleted. */
function originalsFirst(a: Session, b: Session): number {
	return Number(holdsCopies(a)) - Number(holdsCopies(b)) || measure(listRecords(a)).end - measure(listRecords(b)).end;
}

function holdsCopies({ copied_until = -Infinity, agents }: Session): boolean {
	return (agents[0]?.records[0]?.time ?? Infinity) <= copied_until;
}

/** A fork that was read after its original was deleted holds the original's requests as its own. Null if that is all it holds. */
function withoutCopies(session: Session, made: Map<string, RequestRecord>, originals: Ledger): Session | null {
	const isCopy = ({ request_id, usage }: RequestRecord): boolean => {
		const original = made.get(request_id);
		return original !== undefined && promptTokens(original.usage) === promptTokens(usage);
	};
	const copies = new Set(listRecords(session).flatMap((record) => (isCopy(record) ? record.request_id : [])));
	if (copies.size === 0) return session;
	const isOwn = ({ request_id }: { request_id: string }): boolean => !copies.has(request_id);
	const agents = session.agents.flatMap((agent): SessionAgent | [] => {
		const records = agent.records.filter(isOwn);
		const wasCopied = agent.spawn ? !isOwn(agent.spawn) : records.length < agent.records.length;
		if (agent.thread !== "main" && wasCopied && records.every(({ request_id }) => isStandIn(request_id))) return [];
		return { ...agent, records, calls: agent.calls.filter(isOwn), arrivals: agent.arrivals.filter(isOwn) };
	});
	if (agents.every(({ records }) => records.length === 0)) return null;
	const statements = session.statements.map((statement) => {
		const copied = statement.covers.filter((id) => copies.has(id));
		if (copied.length === 0) return statement;
		const followers = listFollowers(
			originals.flatMap(({ agents }) => agents),
			copied,
		);
		const inherited = [...(statement.inherited ?? []), ...followers, ...copied.flatMap((id) => made.get(id) ?? [])];
		return { ...cover(statement, followers), inherited };
	});
	return { ...session, agents, statements };
}

export function listRecords({ agents }: Session): RequestRecord[] {
	return agents.flatMap(({ records }) => records);
}
