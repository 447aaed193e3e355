import type { RequestRecord, Statement } from "@fanmeter/events";
import type { Claim, SessionDigest } from "../digest/digest.js";
import { MAIN } from "../facts/fact.js";
import type { LinkedSession } from "./link-sessions.js";

type Followers = Map<RequestRecord, RequestRecord[]>;

/** Works out which requests each stated total includes: those that its file shows, and their subagents' in other files. */
export function statementsOf(sessions: LinkedSession[], records: Map<string, RequestRecord>): Statement[] {
	if (!sessions.some(({ parts }) => parts.some(({ claims }) => claims.length > 0))) return [];
	const followers: Followers = new Map();
	for (const linked of sessions) addFollowers(linked, followers);
	const find = (ids: string[]): RequestRecord[] => ids.flatMap((id) => records.get(id) ?? []);

	return sessions.flatMap(({ session, parts, agents }) => {
		const claims = parts.flatMap((part) => part.claims.map((claim) => ({ claim, part })));
		const streamed = new Set(claims.flatMap(({ claim }) => (claim.kind === "run" ? find(claim.requestIds) : [])));
		const results = new Set<string | null>();

		const coveredBy = (claim: Claim, part: SessionDigest): RequestRecord[] => {
			if (claim.kind === "checkpoint") {
				const ids = part.threads.find(({ key }) => key === MAIN)?.records.ids.slice(0, claim.mainRequests) ?? [];
				const mains = find(ids).filter(({ time }) => (time ?? Infinity) >= (claim.since ?? 0));
				return mains.flatMap((main) => [...(followers.get(main) ?? []), main]);
			}
			const shown = find(claim.requestIds);
			// `--output-format json` shows the result alone.
			const others =
				shown.length > 0
					? shown.flatMap((main) => followers.get(main) ?? [])
					: [...new Set(agents.values())].flatMap((agent) => agent.records);
			return [...others.filter((record) => !streamed.has(record)), ...shown];
		};

		return claims.flatMap(({ claim, part }): Statement[] => {
			if (claim.kind === "run" && claim.resultId !== null && results.has(claim.resultId)) return [];
			if (claim.kind === "run") results.add(claim.resultId);
			const main = claim.kind === "run" ? claim.main : null;
			return [{ session, kind: claim.kind, covers: coveredBy(claim, part), totals: claim.totals, main }];
		});
	});
}

/**
 * A session may span several processes, each with its own totals. A subagent's request belongs to the process of the
 * main-thread request before it, or of the nearest one if nothing spawned it, as with the warm-ups that 2.0 sends.
 */
function addFollowers({ agents }: LinkedSession, followers: Followers): void {
	const mains = agents.get(MAIN)?.records ?? [];
	const timeOf = (index: number): number => mains[index]?.time ?? Infinity;
	for (const agent of new Set(agents.values())) {
		if (agent.thread === "main") continue;
		let index = 0;
		for (const record of agent.records) {
			const time = record.time ?? 0;
			while (timeOf(index + 1) <= time) index++;
			const nextIsNearer = agent.callId === null && timeOf(index + 1) - time < time - timeOf(index);
			const main = mains[nextIsNearer ? index + 1 : index];
			if (!main) continue;
			const group = followers.get(main);
			if (group) group.push(record);
			else followers.set(main, [record]);
		}
	}
}
