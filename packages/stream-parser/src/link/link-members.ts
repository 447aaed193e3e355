import { groupBy, type Session } from "@fanmeter/events";
import type { LinkDigest, Spawn, SpawnResult } from "../digest/digest.js";
import { MAX_DEPTH } from "../limits.js";
import { MAIN, UNKNOWN_TYPE } from "../sources/facts.js";
import { guessLinks } from "./guess-links.js";
import { type LinkedSession, type Member, nameInTree, type Part } from "./linked.js";

/** Finds the agents of one session, and ties each to its spawning call and its parent. */
export function linkMembers(session: Session, parts: Part[]): LinkedSession {
	const linked: LinkedSession = { session, parts, members: [], byName: new Map(), flattened: false };
	const root = findMember(linked, MAIN);
	const spawns = groupBy(parts.flatMap(listSpawns), ({ callId }) => callId);
	const results = new Map<string | null, SpawnResult>();
	for (const { digest } of parts) {
		for (const result of digest.results) if (!results.has(result.callId)) results.set(result.callId, result);
	}
	const stated = parts.flatMap((part) => listLinks(part, session.id));
	const links = stated.concat(guessLinks(parts, stated, spawns, results)).sort(namedFirst);
	for (const link of links) tie(linked, link, spawns);
	for (const part of parts) {
		for (const thread of part.digest.threads) {
			const member = findMember(linked, nameInTree(part, thread.key));
			member.threads.push(thread);
			if (spawns.has(thread.key)) member.callId ??= thread.key;
		}
	}
	for (const [callId, [spawn]] of spawns) {
		if (spawn?.certain && results.get(callId)?.isError === false) findMember(linked, callId).callId ??= callId;
	}

	for (const link of links) describe(linked, link);
	for (const member of linked.members) {
		if (member === root) continue;
		const sightings = spawns.get(member.callId ?? "") ?? [];
		// A subagent's file may replay the very call that spawned it or its siblings.
		const callers = sightings.flatMap(({ caller }) => linked.byName.get(caller) ?? []).filter((one) => one !== member);
		member.parent = callers.includes(root) ? root : (member.parent ?? callers[0] ?? root);
		member.spawn = sightings[0];
		member.result = results.get(member.callId);
		member.agent.agent_type ||= member.spawn?.agentType ?? UNKNOWN_TYPE;
	}
	for (const member of linked.members) measureDepth(member, linked);
	return linked;
}

function findMember({ session, members, byName }: LinkedSession, id: string): Member {
	const known = byName.get(id);
	if (known) return known;
	const isRoot = id === MAIN;
	const member: Member = {
		session,
		agent: {
			id,
			agent_type: isRoot ? MAIN : "",
			thread: isRoot ? "main" : "subagent",
			records: [],
			calls: [],
			arrivals: [],
			incomplete: undefined,
			parent_id: undefined,
			spawn: undefined,
			description: undefined,
			status: undefined,
			forked: undefined,
			background: undefined,
			compacted: undefined,
			started_at: undefined,
			ended_at: undefined,
		},
		parent: null,
		depth: isRoot ? 0 : -1,
		callId: null,
		spawn: undefined,
		result: undefined,
		threads: [],
		description: null,
		renamed: undefined,
		statesSpeed: false,
	};
	members.push(member);
	byName.set(id, member);
	return member;
}

function listSpawns(part: Part): Spawn[] {
	const { spawns } = part.digest;
	return part.own === MAIN ? spawns : spawns.map((spawn) => ({ ...spawn, caller: nameInTree(part, spawn.caller) }));
}

function listLinks(part: Part, rootId: string): LinkDigest[] {
	const { digest, own } = part;
	if (own === MAIN) return digest.links;
	const links = digest.links.map((link) => {
		const agentId = nameInTree(part, link.agentId);
		return { ...link, agentId, parentAgentId: agentId === own ? null : nameInTree(part, link.parentAgentId ?? MAIN) };
	});
	return [{ agentId: own, callId: null, parentAgentId: digest.parent === rootId ? MAIN : digest.parent }, ...links];
}

function namedFirst(a: LinkDigest, b: LinkDigest): number {
	return Number(a.agentId === null) - Number(b.agentId === null);
}

function tie(linked: LinkedSession, { agentId, callId }: LinkDigest, spawns: Map<string, Spawn[]>): void {
	const member = findMember(linked, agentId ?? callId ?? MAIN);
	if (callId === null || member.depth === 0) return;
	if (!linked.byName.has(callId)) linked.byName.set(callId, member);
	// A later call that resumes an agent is not its spawn.
	if (member.callId === null || (!spawns.has(member.callId) && spawns.has(callId))) member.callId = callId;
}

function describe(linked: LinkedSession, link: LinkDigest): void {
	const member = findMember(linked, link.agentId ?? link.callId ?? MAIN);
	const { agent } = member;
	if (link.incomplete) agent.incomplete = true;
	if (link.forked) agent.forked = true;
	if (link.statesSpeed) member.statesSpeed = true;
	if (link.upkeep && member.callId !== null) return;
	if (link.upkeep) agent.thread = "upkeep";
	if (member.depth === 0) {
		if (link.upkeep) agent.agent_type = link.agentType ?? UNKNOWN_TYPE;
		return;
	}
	if (link.background) agent.background = true;
	agent.agent_type ||= link.agentType ?? "";
	member.description ??= link.description ?? null;
	member.parent = linked.byName.get(link.parentAgentId ?? "") ?? member.parent;
}

/** A damaged file can make an agent its own ancestor, or nest agents past the limit. Such a one is hung under the root. */
function measureDepth(member: Member, linked: LinkedSession): void {
	const root = linked.members[0] as Member;
	const line = new Set<Member>();
	for (let step = member; step.depth < 0; step = step.parent as Member) {
		line.add(step);
		if (line.has(step.parent as Member)) step.parent = root;
	}
	for (const step of [...line].reverse()) {
		if (step.parent?.depth === MAX_DEPTH) {
			step.parent = root;
			linked.flattened = true;
		}
		step.depth = (step.parent as Member).depth + 1;
	}
}
