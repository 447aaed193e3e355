import {
	isStandIn,
	mergeRecords,
	type RequestRecord,
	type Session,
	type SessionAgent,
	type Statement,
} from "@fanmeter/events";
import { repair, samePrompt } from "../link/requests.js";
import { nameUnseen } from "./name-unseen.js";

/** A client deletes subagents' files one by one, so either version may hold agents that the other lacks. The first wins ties. */
export function mergeVersions(first: Session, second: Session): Session {
	const a = nameUnseen(first, second);
	const b = nameUnseen(second, a);
	const [base, other] = isFurther(b.agents[0]?.records ?? [], a.agents[0]?.records ?? []) ? [b, a] : [a, b];
	const makers = new Map(base.agents.flatMap(({ id, records }) => records.map(({ request_id }) => [request_id, id])));
	const others = new Map(other.agents.map((agent) => [agent.id, agent]));
	const agents = base.agents.map((agent) => {
		const found = others.get(agent.id);
		others.delete(agent.id);
		// Read without its parent's file, a forked agent holds the parent's requests as its own.
		const rival = found && keepRequests(found, (id) => (makers.get(id) ?? agent.id) === agent.id);
		if (!rival) return agent;
		const fuller = isFurther(rival.records, agent.records) ? restore(agent, rival) : agent;
		const { spawn, agent_type } = agent.spawn || !rival.spawn ? agent : rival;
		return spawn ? { ...fuller, spawn, agent_type } : fuller;
	});
	const held = new Set(agents.flatMap(({ records }) => records.map(({ request_id }) => request_id)));
	const lost = [...others.values()].filter(({ records }) => !records.some(({ request_id }) => held.has(request_id)));
	const merged = { ...base, agents: [...agents, ...lost] };
	if (other.user !== undefined) merged.user ??= other.user;
	// A worktree that has been removed no longer tells its repository.
	if (other.repository && other.project === base.project) merged.repository ??= other.repository;
	return { ...merged, statements: mergeStatements(base, other, merged) };
}

/** An agent's calls and arrivals go with their requests. */
export function keepRequests(agent: SessionAgent, isKept: (requestId: string) => boolean): SessionAgent {
	const keep = <Item extends { request_id: string }>(items: Item[]): Item[] =>
		items.filter(({ request_id }) => isKept(request_id));
	return { ...agent, records: keep(agent.records), calls: keep(agent.calls), arrivals: keep(agent.arrivals) };
}

/** Of an agent whose file is gone, its spawn's result still tells the last request, and may tell it more fully. */
function restore({ records: told }: SessionAgent, stored: SessionAgent): SessionAgent {
	const standIn = told.find(({ request_id }) => isStandIn(request_id));
	const records = [...stored.records];
	if (standIn) {
		const at = records.findLastIndex(({ usage }) => samePrompt(usage, standIn.usage));
		const shown = records[at];
		if (shown) records[at] = mergeRecords(shown, repair(shown, standIn));
		else records.push(standIn);
	}
	return { ...stored, records };
}

/** Totals that were read without a subagent's file cover too few requests, and would bill the others again as a remainder. */
function mergeStatements(base: Session, other: Session, merged: Session): Statement[] {
	const versions = isFurther(listRecords(other), listRecords(base)) ? [other, base] : [base, other];
	const stating = versions.find(({ statements }) => statements.length > 0) ?? base;
	const shown = new Set(listRecords(stating).map(({ request_id }) => request_id));
	return stating.statements.map((statement) => {
		// A stream may show its totals alone, and they are then the whole session's.
		const included = statement.covers.length > 0 ? listFollowers(merged, statement.covers) : listRecords(merged);
		const restored = included.filter(({ request_id }) => !shown.has(request_id));
		return cover(statement, restored);
	});
}

/** The other agents' requests that go with these of the main thread: each with the one before it, as the linker has it. */
export function listFollowers({ agents: [main, ...others] }: Session, requestIds: string[]): RequestRecord[] {
	const [mains, covered] = [main?.records ?? [], new Set(requestIds)];
	const findTime = (at: number): number => mains[at]?.time ?? Infinity;
	return others.flatMap(({ records, spawn }) => {
		let at = 0;
		return records.filter(({ time }) => {
			while (findTime(at + 1) <= (time ?? 0)) at++;
			// A warm-up begins its process, so it may come just before its request.
			const nextIsNearer = !spawn && (time ?? 0) > (findTime(at) + findTime(at + 1)) / 2;
			return covered.has(mains[nextIsNearer ? at + 1 : at]?.request_id ?? "");
		});
	});
}

export function cover(statement: Statement, records: RequestRecord[]): Statement {
	const known = new Set(statement.covers);
	const added = records.map(({ request_id }) => request_id).filter((id) => !known.has(id));
	return { ...statement, covers: [...added, ...known] };
}

/** Whether these requests go on later than the others, or else are more, or else were counted more fully. */
function isFurther(records: RequestRecord[], others: RequestRecord[]): boolean {
	const [a, b] = [measure(records), measure(others)];
	// A stream and a transcript give one request different times, so only those that the other lacks can be later.
	const later = findEnd(listMissing(records, others)) > b.end;
	const earlier = findEnd(listMissing(others, records)) > a.end;
	return (Number(later) - Number(earlier) || a.count - b.count || a.output - b.output) > 0;
}

function listMissing(records: RequestRecord[], from: RequestRecord[]): RequestRecord[] {
	const held = new Set(from.map(({ request_id }) => request_id));
	return records.filter(({ request_id }) => !held.has(request_id));
}

function measure(records: RequestRecord[]): { end: number; count: number; output: number } {
	return {
		end: findEnd(records),
		count: records.filter(({ request_id }) => !isStandIn(request_id)).length,
		output: records.reduce((sum, { usage }) => sum + usage.output_tokens, 0),
	};
}

/** The time of the last that is no stand-in. */
export function findEnd(records: RequestRecord[]): number {
	return records.reduce((end, { request_id, time }) => (isStandIn(request_id) ? end : Math.max(end, time ?? 0)), 0);
}

export function listRecords({ agents }: Session): RequestRecord[] {
	return agents.flatMap(({ records }) => records);
}
