import type { SessionDigest, Spawn, ThreadDigest } from "../digest/digest.js";
import { unpackRecords } from "../digest/packed-records.js";
import type { Link } from "../facts/fact.js";
import { samePrompt } from "../facts/usage.js";

/**
 * Links the subagents that no id ties to a call: all of them in 1.0, and in 2.0 those that failed or still run.
 * Such an agent's first message is its call's prompt. Between equal prompts, the usage in the call's result decides.
 */
export function linksByGoal(parts: SessionDigest[], stated: Link[]): Link[] {
	const tied = new Set(stated.flatMap(({ agentId, callId }) => (agentId && callId ? [agentId, callId] : [])));
	const spawns = parts.flatMap((part) => part.spawns);
	const calls = new Set(spawns.map(({ callId }) => callId));
	const loose = parts
		.flatMap((part) => part.threads)
		.filter(({ key, goalHash }) => goalHash !== null && !calls.has(key) && !tied.has(key));
	if (loose.length === 0) return [];
	const lastUsage = new Map(parts.flatMap((part) => part.lastRequests).map(({ link, usage }) => [link.callId, usage]));

	const endsAlike = (thread: ThreadDigest, { callId }: Spawn): boolean => {
		const [shown, reported] = [unpackRecords(thread.records, "", "").at(-1)?.usage, lastUsage.get(callId)];
		return shown !== undefined && reported !== undefined && samePrompt(shown, reported);
	};
	const links: Link[] = [];
	for (const fits of [endsAlike, (): boolean => true]) {
		for (const thread of loose) {
			if (tied.has(thread.key)) continue;
			const spawn = spawns.find(
				(spawn) => spawn.goalHash === thread.goalHash && !tied.has(spawn.callId) && fits(thread, spawn),
			);
			if (!spawn) continue;
			tied.add(thread.key).add(spawn.callId);
			links.push({ agentId: thread.key, callId: spawn.callId });
		}
	}
	return links;
}
