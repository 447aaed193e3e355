import type { FinalStatus, RequestRecord } from "@fanmeter/events";
import { isSpawnTool, readSpawn, UNKNOWN_TYPE } from "../facts/content.js";
import { type Link, MAIN } from "../facts/fact.js";
import { checkDepth } from "../limits.js";
import type { EventLog } from "./event-log.js";

interface Ending {
	status: FinalStatus;
	summary: string;
	time: number | null;
}

export interface Agent {
	id: string;
	parent: Agent | null;
	depth: number;
	callId: string | null;
	runningChildren: number;
	lastRecord: RequestRecord | null;
	/** How its own last line left it, which stands if nobody reports its end. */
	lastSeen: Ending;
	/** Its last reply called no tool. */
	idle: boolean;
	reported: Ending | null;
	finished: boolean;
}

export interface Call {
	caller: Agent;
	name: string;
	input: unknown;
	time: number | null;
	answered: boolean;
}

/** The agents of a run. Each is spawned when first heard of, and finishes once, after its children. */
export class Agents {
	readonly calls = new Map<string, Call>();
	readonly #byKey = new Map<string, Agent>();
	readonly #all: Agent[] = [];
	readonly #log: EventLog;
	readonly #links: ReadonlyMap<string, Link>;
	readonly #live: boolean;

	/** `links` is what is known beforehand of each thread, when whole files are read. A live stream has none. */
	constructor(log: EventLog, links: ReadonlyMap<string, Link> | null) {
		this.#log = log;
		this.#links = links ?? new Map();
		this.#live = links === null;
	}

	find({ agentId, callId }: Link): Agent | undefined {
		return this.#byKey.get(agentId ?? "") ?? this.#byKey.get(callId ?? "");
	}

	ofThread(thread: string, time: number | null, goal: string | null = null): Agent {
		const known = this.#byKey.get(thread);
		if (known) return known;
		if (thread === MAIN) return this.#spawn(null, { agentId: MAIN, callId: null, agentType: MAIN, goal }, time);
		const link = this.#links.get(thread) ?? { agentId: null, callId: thread };
		return this.ofLink({ ...link, goal: link.goal ?? goal }, time);
	}

	ofLink(link: Link, time: number | null): Agent {
		const agent = this.find(link) ?? this.#spawn(this.#parentOf(link, time), link, time);
		for (const key of [link.agentId, link.callId]) if (key !== null) this.#byKey.set(key, agent);
		return agent;
	}

	/**
	 * A foreground agent's end waits for its call's result, which brings its last request.
	 * With whole files every end waits for the run's, since an agent may be resumed.
	 */
	finishIfDone(agent: Agent): void {
		const awaited = this.calls.get(agent.callId ?? "")?.answered === false;
		if (!this.#live || agent.finished || !agent.reported || agent.runningChildren > 0 || awaited) return;
		this.#finish(agent);
		if (agent.parent) this.finishIfDone(agent.parent);
	}

	finishAll(): void {
		for (const agent of this.#all.toReversed()) if (!agent.finished) this.#finish(agent);
	}

	#parentOf(link: Link, time: number | null): Agent {
		const caller = this.calls.get(link.callId ?? "")?.caller;
		if (caller) return caller;
		const parent = link.parentAgentId ?? MAIN;
		return this.ofThread(this.#byKey.has(parent) || this.#links.has(parent) ? parent : MAIN, time);
	}

	#spawn(parent: Agent | null, link: Link, time: number | null): Agent {
		const { callId } = link;
		const call = this.calls.get(callId ?? "");
		const asked = call && (isSpawnTool(call.name) ? readSpawn(call.input) : { agentType: call.name, goal: null });
		const id = link.agentId ?? callId ?? UNKNOWN_TYPE;
		const depth = parent ? parent.depth + 1 : 0;
		checkDepth(depth);
		const lastSeen: Ending = { status: "unknown", summary: "", time };
		const state = { runningChildren: 0, lastRecord: null, lastSeen, idle: false, reported: null, finished: false };
		const agent: Agent = { id, parent, depth, callId, ...state };
		if (parent) parent.runningChildren++;
		this.#all.push(agent);
		this.#byKey.set(id, agent);
		this.#log.add(id, time, {
			type: "agent.spawned",
			parent_id: parent?.id ?? null,
			depth,
			agent_type: link.agentType ?? asked?.agentType ?? UNKNOWN_TYPE,
			tool_call_id: callId,
			goal: asked?.goal ?? link.goal ?? "",
		});
		return agent;
	}

	#finish(agent: Agent): void {
		const { status, summary, time } = agent.reported ?? agent.lastSeen;
		agent.finished = true;
		if (agent.parent) agent.parent.runningChildren--;
		this.#log.add(agent.id, time, { type: "agent.finished", status, summary });
	}
}
