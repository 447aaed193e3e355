import type { FinalStatus, RequestRecord } from "@fanmeter/events";
import { checkDepth } from "../limits.js";
import { type Call, type Link, MAIN, UNKNOWN_TYPE } from "../sources/facts.js";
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
	/** How its own last fact left it, which stands if nobody reports its end. */
	lastSeen: Ending;
	/** Its last reply called no tool. */
	idle: boolean;
	/** A fact of its own thread has come. */
	seen: boolean;
	incomplete: boolean;
	reported: Ending | null;
	finished: boolean;
}

export interface OpenCall {
	caller: Agent;
	call: Call;
	time: number | null;
	answered: boolean;
}

/** The agents of a live stream. Each is spawned when first heard of, and finishes once, after its children. */
export class Agents {
	readonly calls = new Map<string, OpenCall>();
	readonly #byKey = new Map<string, Agent>();
	readonly #all: Agent[] = [];
	readonly #log: EventLog;

	constructor(log: EventLog) {
		this.#log = log;
	}

	find({ agentId, callId }: Link): Agent | undefined {
		return this.#byKey.get(agentId ?? "") ?? this.#byKey.get(callId ?? "");
	}

	openThread(thread: string, time: number | null, goal: string | null = null): Agent {
		const agent = this.#byKey.get(thread);
		if (agent) return agent;
		if (thread === MAIN) return this.#spawn(null, { agentId: MAIN, callId: null, agentType: MAIN, goal }, time);
		return this.openLink({ agentId: null, callId: thread, goal }, time);
	}

	openLink(link: Link, time: number | null): Agent {
		const agent = this.find(link) ?? this.#spawn(this.#findParent(link, time), link, time);
		for (const key of [link.agentId, link.callId]) if (key !== null) this.#byKey.set(key, agent);
		agent.incomplete ||= link.incomplete === true;
		return agent;
	}

	/** A foreground agent's end waits for its call's result, which brings its last request. */
	finishIfDone(agent: Agent): void {
		const awaited = this.calls.get(agent.callId ?? "")?.answered === false;
		if (agent.finished || !agent.reported || agent.runningChildren > 0 || awaited) return;
		this.#finish(agent);
		if (agent.parent) this.finishIfDone(agent.parent);
	}

	finishAll(): void {
		for (const agent of this.#all.toReversed()) if (!agent.finished) this.#finish(agent);
	}

	#findParent({ callId, parentAgentId }: Link, time: number | null): Agent {
		return this.calls.get(callId ?? "")?.caller ?? this.#byKey.get(parentAgentId ?? "") ?? this.openThread(MAIN, time);
	}

	#spawn(parent: Agent | null, link: Link, time: number | null): Agent {
		const { callId } = link;
		const call = this.calls.get(callId ?? "")?.call;
		const asked = call?.spawn ?? {};
		const id = link.agentId ?? callId ?? UNKNOWN_TYPE;
		const depth = parent ? parent.depth + 1 : 0;
		checkDepth(depth);
		const lastSeen: Ending = { status: "unknown", summary: "", time };
		const marks = { idle: false, seen: false, incomplete: link.incomplete === true, finished: false };
		const agent: Agent = {
			id,
			parent,
			depth,
			callId,
			runningChildren: 0,
			lastRecord: null,
			lastSeen,
			reported: null,
			...marks,
		};
		if (parent) parent.runningChildren++;
		this.#all.push(agent);
		this.#byKey.set(id, agent);
		const description = asked.description ?? link.description;
		this.#log.add(id, time, {
			type: "agent.spawned",
			parent_id: parent?.id ?? null,
			depth,
			agent_type: link.agentType ?? asked.agentType ?? call?.name ?? UNKNOWN_TYPE,
			tool_call_id: callId,
			goal: asked.goal ?? link.goal ?? "",
			origin: link.upkeep ? "upkeep" : parent ? "delegation" : "main",
			...(description && { description }),
			...((link.forked || asked.forked) && { forked: true }),
			...((link.background || asked.background) && { background: true }),
		});
		return agent;
	}

	#finish(agent: Agent): void {
		const ending = agent.reported ?? agent.lastSeen;
		const incomplete = agent.incomplete || (agent.callId !== null && !agent.seen);
		agent.finished = true;
		if (agent.parent) agent.parent.runningChildren--;
		this.#log.add(agent.id, ending.time, {
			type: "agent.finished",
			status: ending.status,
			summary: ending.summary,
			...(incomplete && { incomplete }),
		});
	}
}
