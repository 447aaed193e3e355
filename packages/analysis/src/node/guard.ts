import { judgeAgent, judgeSpawn, type SpawnLimits, type SpawnVerdict } from "../live/spawn-limits.js";
import type { HistoryOptions } from "./options.js";
import { readSessionState } from "./session-state.js";
import { SpawnQueue } from "./spawn-queue.js";

export interface GuardOptions extends HistoryOptions, SpawnLimits {
	/** Where guards that run at the same time tell each other what they have allowed. */
	folder: string;
}

/** Whether a call in this transcript's session may start a subagent. What cannot be judged is allowed, with the reason. */
export async function guardSpawn(transcript: string, callId: string, options: GuardOptions): Promise<SpawnVerdict> {
	const unjudged: string[] = [];
	const orNull = (error: unknown): null => {
		unjudged.push((error as Error).message);
		return null;
	};
	const found = await readSessionState(transcript, options).catch(orNull);
	const state = found && { ...found, subagents: found.subagents.filter(({ tool_call_id }) => tool_call_id !== callId) };
	const now = Date.now();
	const place = await joinQueue(options.folder, transcript, callId, now).catch(orNull);
	const verdict = judgeSpawn(state, place?.earlier ?? [], options, now);
	if (verdict.allowed) return { ...verdict, reason: unjudged[0] ?? null };
	place?.queue.leave(callId, now);
	return verdict;
}

/** Why one of a workflow's agents must stop, or null while it may go on. */
export async function guardAgent(
	transcript: string,
	agentId: string,
	options: HistoryOptions & SpawnLimits,
): Promise<string | null> {
	const state = await readSessionState(transcript, options);
	return state && judgeAgent(state, agentId, options);
}

async function joinQueue(
	folder: string,
	transcript: string,
	callId: string,
	now: number,
): Promise<{ queue: SpawnQueue; earlier: string[] }> {
	const queue = new SpawnQueue(folder, transcript);
	return { queue, earlier: queue.join(callId, now) };
}
