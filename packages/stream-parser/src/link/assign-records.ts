import { mergeRecords, promptTokens, type RequestRecord } from "@fanmeter/events";
import { unpackRecords } from "../digest/packed-records.js";
import type { FactOf } from "../facts/fact.js";
import { repaired, standIn, standInId } from "../facts/stand-in.js";
import { samePrompt } from "../facts/usage.js";
import type { LinkedSession } from "./link-sessions.js";
import type { LinkedAgent } from "./session-agents.js";

/** Gives each request to the agent that made it. Forks copy their original's rows, and subagents their parent's. */
export function assignRecords(sessions: LinkedSession[]): Map<string, RequestRecord> {
	const records = new Map<string, RequestRecord>();
	const threads = sessions.flatMap(({ parts, agents }) =>
		parts.flatMap((part) => part.threads.map((thread) => ({ thread, agent: agents.get(thread.key) as LinkedAgent }))),
	);
	const merged = new Set<LinkedAgent>();
	for (const { thread, agent } of threads.sort((a, b) => a.agent.depth - b.agent.depth)) {
		if (agent.records.length > 0) merged.add(agent);
		for (const record of unpackRecords(thread.records, agent.session.id, agent.id)) {
			const known = records.get(record.request_id);
			if (known) Object.assign(known, mergeRecords(known, record));
			else {
				records.set(record.request_id, record);
				agent.records.push(record);
			}
		}
	}
	for (const agent of merged) agent.records.sort((a, b) => (a.time !== null && b.time !== null ? a.time - b.time : 0));
	applyLastRequests(sessions, records);
	return records;
}

/** A fork holds the results of spawns whose agents lie in its original, so an agent is looked for in every session. */
function applyLastRequests(sessions: LinkedSession[], records: Map<string, RequestRecord>): void {
	const byCall = new Map<string | null, { last: FactOf<"last-request">; agents: LinkedAgent[] }>();
	for (const { parts, agents } of sessions) {
		for (const last of parts.flatMap((part) => part.lastRequests)) {
			const agent = agents.get(last.link.agentId ?? last.link.callId ?? "");
			const entry = byCall.get(last.link.callId) ?? { last, agents: [] };
			if (agent) entry.agents.push(agent);
			byCall.set(last.link.callId, entry);
		}
	}
	for (const { last, agents } of byCall.values()) {
		const [agent] = agents;
		if (!agent || promptTokens(last.usage) === 0 || records.has(standInId(last.link))) continue;
		const shown = agents.flatMap((agent) => agent.records).findLast(({ usage }) => samePrompt(usage, last.usage));
		if (shown) Object.assign(shown, mergeRecords(shown, repaired(shown, last)));
		else {
			// Older results name no model. An agent with no request in sight most likely inherited its parent's.
			const model = agent.records.at(-1)?.model ?? last.model ?? agent.parent?.records.at(-1)?.model ?? null;
			const record = standIn(last, agent.id, model);
			records.set(record.request_id, record);
			agent.records.push(record);
		}
	}
}
