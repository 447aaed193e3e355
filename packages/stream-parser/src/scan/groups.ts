import type { ScannedFile } from "./gather.js";

/**
 * Sorts files into groups that share no session, request or spawn, such as a session with its subagents and forks.
 * Each group can then be metered alone, and only one that changed need be read again.
 */
export function sortIntoGroups(files: ScannedFile[]): ScannedFile[][] {
	const leaders = files.map((_, index) => index);
	const findLeader = (index: number): number => {
		let leader = index;
		while (leaders[leader] !== leader) leader = leaders[leader] as number;
		leaders[index] = leader;
		return leader;
	};
	const holders = new FirstHolders(files.reduce((sum, { outline }) => sum + outline.keys.length, 0));
	files.forEach(({ outline }, index) => {
		for (const holder of holders.claim(outline.keys, index)) leaders[findLeader(index)] = findLeader(holder);
	});
	const groups: ScannedFile[][] = files.map(() => []);
	files.forEach((file, index) => {
		groups[findLeader(index)]?.push(file);
	});
	return groups.filter((group) => group.length > 0);
}

/** A hash table of fixed size, as filling a Map with every request's key was the largest cost of a repeated scan. */
class FirstHolders {
	/** A key and then its holder, counted from 1, side by side so that one fetch from memory brings both. */
	readonly #slots: Int32Array;

	constructor(count: number) {
		this.#slots = new Int32Array(2 * 2 ** Math.ceil(Math.log2(1.5 * count + 1)));
	}

	/** Returns those who claimed any of the keys before. */
	claim(keys: number[], holder: number): number[] {
		const slots = this.#slots;
		const mask = slots.length - 2;
		const earlier: number[] = [];
		for (let at = 0; at < keys.length; at++) {
			const key = keys[at] as number;
			let slot = key & mask;
			while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) & mask;
			if (slots[slot + 1] === 0) {
				slots[slot] = key;
				slots[slot + 1] = holder + 1;
			} else earlier.push((slots[slot + 1] as number) - 1);
		}
		return earlier;
	}
}
