import { groupBy, type RequestRecord } from "@fanmeter/events";
import type { LinkDigest, Spawn, SpawnResult } from "../digest/digest.js";
import { MAIN } from "../sources/facts.js";
import { nameInTree, type Part } from "./linked.js";
import { samePrompt } from "./requests.js";

/**
 * Links the subagents that no id ties to a call. A call may have named its agent. Otherwise the agent's first message
 * is its call's prompt, and between equal prompts the usage in the call's result decides.
 */
export function guessLinks(
	parts: Part[],
	stated: LinkDigest[],
	spawns: Map<string, Spawn[]>,
	results: Map<string | null, SpawnResult>,
): LinkDigest[] {
	const tied = new Set([MAIN]);
	for (const { agentId, callId } of stated) if (agentId !== null && callId !== null) tied.add(agentId).add(callId);
	const open = Array.from(spawns.values(), ([spawn]) => spawn as Spawn).filter(({ callId }) => !tied.has(callId));
	if (open.length === 0) return [];
	// A call that was refused is often made again in the same words.
	open.sort((a, b) => Number(results.get(a.callId)?.isError ?? 0) - Number(results.get(b.callId)?.isError ?? 0));

	const links: LinkDigest[] = [];
	function tieFirst(agentId: string, candidates: Spawn[] = []): void {
		const spawn = tied.has(agentId) ? undefined : candidates.find(({ callId }) => !tied.has(callId));
		if (!spawn) return;
		tied.add(agentId).add(spawn.callId);
		links.push({ agentId, callId: spawn.callId });
	}

	const byName = groupBy(open, ({ name }) => name);
	for (const { agentId, name } of stated) if (agentId !== null && name) tieFirst(agentId, byName.get(name));

	const byGoal = groupBy(open, ({ goalHash }) => goalHash);
	const loose = parts
		.flatMap((part) => part.digest.threads.map((thread) => ({ id: nameInTree(part, thread.key), thread })))
		.filter(({ id, thread }) => thread.goalHash !== null && !spawns.has(id));
	for (const { id, thread } of loose) {
		const last = tied.has(id) ? undefined : thread.records.at(-1);
		const alike = last && byGoal.get(thread.goalHash)?.filter(({ callId }) => endsWith(results.get(callId), last));
		tieFirst(id, alike);
	}
	for (const { id, thread } of loose) tieFirst(id, byGoal.get(thread.goalHash));
	return links;
}

function endsWith(result: SpawnResult | undefined, last: RequestRecord): boolean {
	return result?.lastRequest !== undefined && samePrompt(last.usage, result.lastRequest.usage);
}
