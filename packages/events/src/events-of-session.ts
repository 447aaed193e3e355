import { groupBy } from "./group-by.js";
import type { ContentPart, EventOf, RequestRecord, RunEvent } from "./schema.js";
import type { Session, SessionAgent, ToolCall } from "./session.js";
import { timeRequests } from "./time-requests.js";

const ORIGINS = { main: "main", subagent: "delegation", upkeep: "upkeep" } as const;

/** The words that a Session leaves out. Each map is by id, and may lack any entry. */
export interface SessionText {
	version?: string;
	error?: string;
	agents: Map<string, { goal?: string; description?: string; summary?: string }>;
	replies: Map<string, { content: ContentPart[]; stop_reason?: string }>;
	calls: Map<string, { input?: unknown; output?: string; command?: string }>;
}

type Body<Event = RunEvent> = Event extends RunEvent ? Omit<Event, "seq" | "time" | "run_id" | "agent_id"> : never;

/** A session as the events of one run, in order of time. They have its requests and its bill, and every agent finishes. */
export function eventsOfSession(session: Session, text?: SessionText): RunEvent[] {
	return new SessionTeller(session, text).tell();
}

class SessionTeller {
	readonly #session: Session;
	readonly #text: SessionText | undefined;
	readonly #children: Map<string | undefined, SessionAgent[]>;
	readonly #told = new Set<SessionAgent>();
	/** `at` is an event's time or, where that is unknown or out of order, the time of what must come before it. */
	readonly #events: { at: number; event: RunEvent }[] = [];
	#latest: number | null = null;

	constructor(session: Session, text: SessionText | undefined) {
		this.#session = session;
		this.#text = text;
		this.#children = groupBy(session.agents.slice(1), ({ parent_id }) => parent_id);
	}

	tell(): RunEvent[] {
		const { id, source, project, repository, title, simulated, agents, statements, quotas } = this.#session;
		const main = agents[0] ?? { id: "main", agent_type: "main", thread: "main", records: [], calls: [], arrivals: [] };
		// A fork's first rows are copies, which are not among its arrivals.
		const starts = agents.flatMap(
			({ arrivals, started_at, records }) => arrivals[0]?.time ?? started_at ?? records[0]?.time ?? [],
		);
		const start = starts.length > 0 ? starts.reduce((a, b) => Math.min(a, b)) : null;
		const { goal, summary = "" } = this.#text?.agents.get(main.id) ?? {};
		this.#add(main, start, Number.NEGATIVE_INFINITY, {
			type: "run.started",
			schema_version: 1,
			source: source ?? "unknown",
			model: main.records[0]?.model ?? null,
			prompt: goal ?? null,
			simulated,
			session_id: id,
			...given({ source_version: this.#text?.version, project, repository, title }),
		});
		this.#spawn({ ...main, started_at: start ?? undefined }, null, 0, Number.NEGATIVE_INFINITY);
		this.#tellWork(main, 0, start ?? 0);
		// An agent whose parent is missing, or is its own descendant, would otherwise be lost with its bill.
		for (const agent of agents.slice(1)) if (!this.#told.has(agent)) this.#tellSubagent(agent, main, 1, start ?? 0);
		const [end, last] = [this.#latest, Number.MAX_SAFE_INTEGER];
		const { status } = this.#finish(main, end, last);
		this.#add(main, end, last, {
			type: "run.finished",
			status,
			reply: summary,
			...given({
				error: this.#text?.error,
				statements: statements.length > 0 ? statements : null,
				quotas,
				simulated: simulated || null,
			}),
		});
		return this.#events
			.sort((a, b) => (a.at < b.at ? -1 : a.at > b.at ? 1 : 0))
			.map(({ event }, index) => Object.assign(event, { seq: index + 1 }));
	}

	/** These two give the place in time of the last event of an agent and those under it. */
	#tellSubagent(agent: SessionAgent, parent: SessionAgent, depth: number, after: number): number {
		this.#told.add(agent);
		const end = this.#tellWork(agent, depth, this.#spawn(agent, parent, depth, after));
		this.#finish(agent, agent.ended_at ?? null, end);
		return Math.max(end, agent.ended_at ?? 0);
	}

	#tellWork(agent: SessionAgent, depth: number, start: number): number {
		const children = this.#children.get(agent.id) ?? [];
		const bySpawn = groupBy(children, ({ spawn }) => spawn?.tool_call_id);
		let [at, last] = [start, start];
		const follow = (child: SessionAgent, after: number): number => {
			if (this.#told.has(child)) return after;
			const end = this.#tellSubagent(child, agent, depth + 1, after);
			last = Math.max(last, end);
			return child.background ? after : Math.min(end, child.spawn?.returned_at ?? end);
		};
		const tellCall = (call: ToolCall): void => {
			const called = this.#tellCall(agent, call, at);
			const awaited = (bySpawn.get(call.id) ?? []).reduce((end, child) => Math.max(end, follow(child, called)), called);
			last = Math.max(last, this.#tellResult(agent, call, awaited));
		};
		const calls = placeAmong(agent.records, agent.calls);
		const arrivals = placeAmong(agent.records, agent.arrivals);
		const tellArrivals = (index: number): void => {
			for (const { time, ...arrival } of arrivals.get(index) ?? [])
				at = this.#add(agent, time, at, { type: "context.added", ...arrival });
		};
		tellArrivals(-1);
		calls.get(-1)?.forEach(tellCall);
		for (const [index, { record, started_at, ended_at }] of timeRequests(agent, children).entries()) {
			const { request_id } = record;
			tellArrivals(index);
			at = this.#add(agent, started_at, at, { type: "request.started", request_id, reserved_usd: null });
			// Its calls come after it, though a client logs each while the rest of the reply is still being written.
			const reply = this.#text?.replies.get(request_id) ?? { content: [] };
			at = this.#add(agent, ended_at, at, { type: "request.finished", request_id, record, ...reply });
			calls.get(index)?.forEach(tellCall);
		}
		for (const child of children) follow(child, start);
		return Math.max(last, at);
	}

	#spawn(agent: SessionAgent, parent: SessionAgent | null, depth: number, after: number): number {
		const { goal, description } = this.#text?.agents.get(agent.id) ?? {};
		const caption = parent ? agent.description : this.#session.title;
		// An agent in the background exists once its call has returned, though it may log nothing for a while.
		const accepted = (agent.background && agent.spawn?.returned_at) || Number.POSITIVE_INFINITY;
		return this.#add(agent, agent.started_at === undefined ? null : Math.min(agent.started_at, accepted), after, {
			type: "agent.spawned",
			parent_id: parent?.id ?? null,
			depth,
			agent_type: agent.agent_type,
			tool_call_id: agent.spawn?.tool_call_id ?? null,
			goal: goal ?? caption ?? "",
			origin: ORIGINS[agent.thread],
			...given({ description, forked: agent.forked, background: agent.background }),
		});
	}

	#finish(agent: SessionAgent, time: number | null, after: number): Body<EventOf<"agent.finished">> {
		const { status = "unknown", incomplete } = agent;
		const body = {
			type: "agent.finished",
			status: status === "running" ? "unknown" : status,
			summary: this.#text?.agents.get(agent.id)?.summary ?? "",
			...given({ incomplete, unended: (status === "running" && agent.thread === "subagent") || null }),
		} as const;
		this.#add(agent, time, after, body);
		return body;
	}

	#tellCall(agent: SessionAgent, call: ToolCall, after: number): number {
		const { id, request_id, name, kind, paths, skill, preloaded, input_bytes } = call;
		const { input, command = call.command } = this.#text?.calls.get(id) ?? {};
		return this.#add(agent, call.called_at, after, {
			type: "tool.called",
			request_id,
			tool_call_id: id,
			name,
			input: this.#text ? (input ?? {}) : undefined,
			kind,
			input_bytes,
			...given({ paths, command, skill, preloaded }),
		});
	}

	#tellResult(agent: SessionAgent, { id, result_bytes, is_error, returned_at }: ToolCall, after: number): number {
		if (result_bytes === null) return after;
		const output = this.#text?.calls.get(id)?.output ?? "";
		const body = { type: "tool.finished", tool_call_id: id, output, output_bytes: result_bytes, is_error } as const;
		return this.#add(agent, returned_at, after, body);
	}

	/** Gives the event's place in time. */
	#add({ id }: SessionAgent, time: number | null, after: number, body: Body): number {
		const at = Math.max(time ?? after, after);
		this.#events.push({ at, event: Object.assign({ seq: 0, time, run_id: this.#session.id, agent_id: id }, body) });
		if (time !== null) this.#latest = Math.max(time, this.#latest ?? time);
		return at;
	}
}

/** By the index of their request. One whose request's usage is lost stays with the item before it, or at -1. */
function placeAmong<Item extends { request_id: string }>(records: RequestRecord[], items: Item[]): Map<number, Item[]> {
	const indexes = new Map(records.map(({ request_id }, index) => [request_id, index]));
	let last = -1;
	return groupBy(items, ({ request_id }) => {
		last = indexes.get(request_id) ?? last;
		return last;
	});
}

/** The fields that have a value. */
function given<Fields extends object>(fields: Fields): { [Key in keyof Fields]?: NonNullable<Fields[Key]> } {
	const kept: { [Key in keyof Fields]?: NonNullable<Fields[Key]> } = {};
	for (const key in fields) if (fields[key] != null) kept[key] = fields[key];
	return kept;
}
