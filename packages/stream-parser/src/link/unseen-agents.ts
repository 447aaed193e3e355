import type { LinkedSession } from "./link-sessions.js";
import type { LinkedAgent } from "./session-agents.js";

/**
 * Marks the subagents that are known only from their spawn: the file is gone, or a stream left them out.
 * A fork repeats its original's spawns, so an agent is looked for in every session.
 */
export function markUnseenAgents(sessions: LinkedSession[]): void {
	const seen = new Set<string | null>([null]);
	for (const { parts, agents } of sessions) {
		for (const { threads } of parts) for (const { key } of threads) seen.add((agents.get(key) as LinkedAgent).callId);
	}
	for (const { agents } of sessions) {
		for (const agent of agents.values()) {
			if (seen.has(agent.callId)) continue;
			seen.add(agent.callId);
			agent.incomplete = true;
		}
	}
}
