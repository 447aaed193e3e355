import {
	groupBy,
	headerOf,
	isStandIn,
	mergeRecords,
	promptTokens,
	type RequestRecord,
	type Session,
	type SessionAgent,
} from "@fanmeter/events";
import { isClient } from "../clients.js";
import { listRecords } from "../export/versions.js";
import { MAIN } from "../sources/facts.js";

/** A span and a stored row of one request are timed by different clocks, and at different points of the reply. */
const SAME_TIME_MS = 60_000;

/** Spans give requests ids of their own. Those that tell of a client's stored session are made a version of it, under its names. */
export function matchSpans(sessions: Session[]): Session[] {
	const traces = sessions.filter(({ source }) => source === "otlp");
	const stored = sessions.filter(({ source }) => isClient(source));
	if (traces.length === 0 || stored.length === 0) return sessions;
	const twins = findTwins(traces.flatMap(listRecords), stored.flatMap(listRecords));
	const matched = [...groupBy(traces, ({ id }) => id)].flatMap(([id, runs]) => {
		const twin = runs
			.flatMap(listRecords)
			.map(({ request_id }) => twins.get(request_id))
			.find(Boolean);
		const own = stored.find((session) => session.id === id);
		const kin = own ?? stored.find((session) => session.id === twin?.session_id);
		if (!kin) return runs;
		// Beside a main thread, spans that share no request with it count the same usage in some other way.
		if (!twin && own?.agents[0]?.records[0]) return [];
		return { ...headerOf(kin), id, ...rename(joinRuns(runs), twins) };
	});
	return [...sessions.filter(({ source }) => source !== "otlp"), ...matched];
}

/** A client may begin a trace with each turn. */
function joinRuns(runs: Session[]): Session {
	const agents = runs.flatMap(({ agents }) => {
		const name = (id: string): string => (id === agents[0]?.id ? MAIN : id);
		return agents.map(({ id, parent_id, records, ...agent }) => ({
			...agent,
			...(parent_id !== undefined && { parent_id: name(parent_id) }),
			id: name(id),
			records: records.map((record) => ({ ...record, agent_id: name(id) })),
		}));
	});
	const byStart = (a: SessionAgent, b: SessionAgent): number => (a.started_at ?? 0) - (b.started_at ?? 0);
	const joined = Array.from(groupBy(agents, ({ id }) => id).values(), (turns) => turns.sort(byStart).reduce(append));
	return { ...(runs[0] as Session), agents: joined, statements: runs.flatMap(({ statements }) => statements) };
}

function append(agent: SessionAgent, turn: SessionAgent): SessionAgent {
	return {
		...agent,
		status: turn.status,
		ended_at: turn.ended_at,
		records: agent.records.concat(turn.records),
		calls: agent.calls.concat(turn.calls),
		arrivals: agent.arrivals.concat(turn.arrivals),
	};
}

/** The stored request that each span tells of. Siblings' prompts may be of one size, so the agent and then the time decide. */
function findTwins(traced: RequestRecord[], stored: RequestRecord[]): Map<string, RequestRecord> {
	const sizeOf = ({ usage }: RequestRecord): string => `${promptTokens(usage)} ${usage.cache_read_tokens}`;
	const bySize = groupBy(traced, sizeOf);
	const pairs = stored.flatMap((record) =>
		(bySize.get(sizeOf(record)) ?? []).map((span) => ({
			record,
			span,
			isOthers: Number(span.agent_id !== record.agent_id),
			// Spans of a stream that had no clock have no time to differ by.
			gap: span.time ? Math.abs(span.time - (record.ended_at ?? record.time ?? span.time)) : 0,
		})),
	);
	const likely = pairs
		.filter(({ record, span, gap }) => record.session_id === span.session_id || gap <= SAME_TIME_MS)
		.sort((a, b) => a.isOthers - b.isOthers || a.gap - b.gap);
	const [twins, taken] = [new Map<string, RequestRecord>(), new Set<string>()];
	for (const { record, span } of likely) {
		// A fork's spans may repeat its original's.
		const claim = `${span.session_id} ${record.request_id}`;
		if (twins.has(span.request_id) || taken.has(claim)) continue;
		twins.set(span.request_id, record);
		taken.add(claim);
	}
	// A span tells more than the stand-in of its own agent does, and takes its place when the versions are merged.
	for (const { request_id, agent_id } of traced) {
		const twin = twins.get(request_id);
		if (twin?.agent_id === agent_id && isStandIn(twin.request_id)) twins.delete(request_id);
	}
	return twins;
}

function rename(traced: Session, twins: Map<string, RequestRecord>): Pick<Session, "agents" | "statements"> {
	const nameOf = (id: string): string => twins.get(id)?.request_id ?? id;
	const named = <Item extends { request_id: string }>(item: Item): Item => ({
		...item,
		request_id: nameOf(item.request_id),
	});
	const agents = traced.agents.map((agent) => ({
		...agent,
		records: agent.records.map((span) => {
			const twin = twins.get(span.request_id);
			return twin ? { ...complete(twin, span), session_id: traced.id, agent_id: agent.id } : span;
		}),
		calls: agent.calls.map(named),
		arrivals: agent.arrivals.map(named),
		spawn: agent.spawn && named(agent.spawn),
	}));
	return { agents, statements: traced.statements.map((one) => ({ ...one, covers: one.covers.map(nameOf) })) };
}

/** Of a stored request, a span can know only the output better. */
function complete(twin: RequestRecord, { usage: { output_tokens }, exact }: RequestRecord): RequestRecord {
	return mergeRecords(twin, { ...twin, usage: { ...twin.usage, output_tokens }, exact });
}
