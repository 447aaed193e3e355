import type { Source } from "./gather.js";

/**
 * Sorts files into groups that share no session, request or spawn, such as a session with its subagents and forks.
 * Each group can then be metered alone, and only one that changed need be read again.
 */
export function independentGroups(sources: Source[]): Source[][] {
	const leaders = sources.map((_, index) => index);
	const leaderOf = (index: number): number => {
		let leader = index;
		while (leaders[leader] !== leader) leader = leaders[leader] as number;
		leaders[index] = leader;
		return leader;
	};
	const holders = new Map<number, number>();
	for (const [index, { outline }] of sources.entries()) {
		for (let at = 0; at < outline.keys.length; at++) {
			const key = outline.keys[at] as number;
			const holder = holders.get(key);
			if (holder === undefined) holders.set(key, index);
			else leaders[leaderOf(index)] = leaderOf(holder);
		}
	}
	const groups: Source[][] = sources.map(() => []);
	for (const [index, source] of sources.entries()) groups[leaderOf(index)]?.push(source);
	return groups.filter((group) => group.length > 0);
}
