import { groupBy, isStandIn, type Session, type SessionAgent } from "@fanmeter/events";

/**
 * An agent that only its spawn shows goes by its call's id. Where another version of the session has the agent itself,
 * it takes that one's id, so that the two count once. Exports and spans rename calls, so the spawning request ties the two.
 * A file that was read without its parent's knows no spawn, only its task.
 */
export function nameUnseen(session: Session, other: Session): Session {
	const unseen = listUnshared(session, other).filter((agent) => agent.spawn && isUnseen(agent));
	if (unseen.length === 0) return session;
	const named = listUnshared(other, session).filter(({ id, spawn }) => id !== spawn?.tool_call_id);
	const byRequest = groupBy(named, ({ spawn }) => spawn?.request_id);
	const byTask = groupBy(byRequest.get(undefined) ?? [], ({ description }) => description);
	const ids = new Map(
		unseen.map((one) => [one, (byRequest.get(one.spawn?.request_id) ?? byTask.get(one.description))?.shift()?.id]),
	);
	const agents = session.agents.map((agent) => {
		const id = ids.get(agent);
		return id ? { ...agent, id, records: agent.records.map((record) => ({ ...record, agent_id: id })) } : agent;
	});
	return { ...session, agents };
}

/** The subagents whose ids the other version lacks, in the order of their calls. */
function listUnshared({ agents }: Session, other: Session): SessionAgent[] {
	const shared = new Set(other.agents.map(({ id }) => id));
	return agents
		.filter(({ id, thread }) => thread === "subagent" && !shared.has(id))
		.sort((a, b) => (a.spawn?.called_at ?? 0) - (b.spawn?.called_at ?? 0));
}

function isUnseen({ records }: SessionAgent): boolean {
	return records.every(({ request_id }) => isStandIn(request_id));
}
