/** What a replay can change in one thread. A set of changes is the sum of their bits. */
export const CHANGE = {
	cache5m: 1,
	cache1h: 2,
	sharedPrefix: 4,
	sharedReads: 8,
	leanFloor: 16,
	compact: 32,
	cheaperModel: 64,
	standardSpeed: 128,
} as const;

export const COMPACT_AT_TOKENS = 150_000;
/** About what a subagent of Claude Code starts with when its definition names four tools. */
export const LEAN_FLOOR_TOKENS = 3000;

/** Every set that can be made of these changes, but the empty one and those with two lifetimes. */
export function listCombinations(possible: number): number[] {
	const both = CHANGE.cache5m | CHANGE.cache1h;
	const sets: number[] = [];
	for (let set = possible; set > 0; set = (set - 1) & possible) if ((set & both) !== both) sets.push(set);
	return sets;
}
