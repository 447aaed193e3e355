import { crc32 } from "node:zlib";
import type { LedgerAgent, LedgerSession } from "@fanmeter/events";
import type { SessionDigest, Spawn } from "../digest/digest.js";
import { UNKNOWN_TYPE } from "../facts/content.js";
import { type Link, MAIN } from "../facts/fact.js";
import { checkDepth } from "../limits.js";
import { linksByGoal } from "./by-goal.js";

export interface LinkedAgent extends LedgerAgent {
	callId: string | null;
	parent: LinkedAgent | null;
	depth: number;
}

/** Agents that Claude Code starts for itself have no call and no meta file, but their ids say what they are. */
const SELF_STARTED = /^a(compact|prompt_suggestion|side_question)-/;
const WARMUP = crc32("Warmup");

/** The agents of one session, under every name by which its files know them: agent id, spawning call, first row. */
export function linkAgents(session: LedgerSession, parts: SessionDigest[]): Map<string, LinkedAgent> {
	const agents = new Map<string, LinkedAgent>();
	const agentOf = (id: string): LinkedAgent => {
		const thread = id === MAIN ? "main" : "subagent";
		const agent = agents.get(id) ?? {
			session,
			id,
			agent_type: "",
			thread,
			records: [],
			callId: null,
			parent: null,
			depth: 0,
		};
		agents.set(id, agent);
		return agent;
	};
	const root = agentOf(MAIN);
	root.agent_type = MAIN;

	const spawns = new Map<string, Spawn[]>();
	for (const spawn of parts.flatMap((part) => part.spawns))
		spawns.set(spawn.callId, [...(spawns.get(spawn.callId) ?? []), spawn]);
	const stated = parts.flatMap((part) => part.links);
	const links = [...stated, ...linksByGoal(parts, stated)];
	const parents = new Map<LinkedAgent, string>();
	for (const { agentId, callId, agentType, parentAgentId } of links.toSorted(namedFirst)) {
		const agent = agentOf(agentId ?? callId ?? MAIN);
		if (agent === root) continue;
		if (callId !== null && !agents.has(callId)) agents.set(callId, agent);
		// A later call that resumes an agent is not its spawn.
		if (agent.callId === null || (!spawns.has(agent.callId) && spawns.has(callId ?? ""))) agent.callId = callId;
		agent.agent_type ||= agentType ?? "";
		if (parentAgentId) parents.set(agent, parentAgentId);
	}
	for (const { key, goalHash } of parts.flatMap((part) => part.threads)) {
		const agent = agentOf(key);
		if (goalHash === WARMUP && agent.callId === null) agent.agent_type ||= "warmup";
		if (spawns.has(key)) agent.callId ??= key;
	}

	for (const agent of new Set(agents.values())) {
		if (agent === root) continue;
		const sightings = spawns.get(agent.callId ?? "") ?? [];
		// A subagent's file may replay the very call that spawned it or its siblings.
		const callers = sightings.flatMap(({ caller }) => agents.get(caller) ?? []).filter((caller) => caller !== agent);
		agent.parent = callers.includes(root) ? root : (agents.get(parents.get(agent) ?? "") ?? callers[0] ?? root);
		agent.agent_type ||= sightings[0]?.agentType ?? SELF_STARTED.exec(agent.id)?.[1] ?? UNKNOWN_TYPE;
	}
	for (const agent of agents.values()) agent.depth = depthOf(agent, root);
	return agents;
}

function namedFirst(a: Link, b: Link): number {
	return Number(a.agentId === null) - Number(b.agentId === null);
}

/** A damaged file can make an agent its own ancestor. Such a ring is opened, and hung under the root. */
function depthOf(agent: LinkedAgent, root: LinkedAgent): number {
	const line = new Set<LinkedAgent>();
	for (let step = agent; step.parent; step = step.parent) {
		line.add(step);
		if (line.has(step.parent)) step.parent = root;
		checkDepth(line.size);
	}
	return line.size;
}
