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
	const holders = new FirstHolders(sources.reduce((sum, { outline }) => sum + outline.keys.length, 0));
	for (const [index, { outline }] of sources.entries()) {
		for (let at = 0; at < outline.keys.length; at++) {
			const holder = holders.claim(outline.keys[at] as number, index);
			if (holder !== index) leaders[leaderOf(index)] = leaderOf(holder);
		}
	}
	const groups: Source[][] = sources.map(() => []);
	for (const [index, source] of sources.entries()) groups[leaderOf(index)]?.push(source);
	return groups.filter((group) => group.length > 0);
}

/** A hash table of fixed size, as filling a Map with every request's key was the largest cost of a repeated scan. */
class FirstHolders {
	readonly #keys: Int32Array;
	readonly #holders: Int32Array;

	constructor(count: number) {
		this.#keys = new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 1)));
		this.#holders = new Int32Array(this.#keys.length).fill(-1);
	}

	/** Returns whoever claimed the key first. */
	claim(key: number, holder: number): number {
		const mask = this.#keys.length - 1;
		let slot = key & mask;
		while (this.#holders[slot] !== -1 && this.#keys[slot] !== key) slot = (slot + 1) & mask;
		if (this.#holders[slot] === -1) {
			this.#keys[slot] = key;
			this.#holders[slot] = holder;
		}
		return this.#holders[slot] as number;
	}
}
