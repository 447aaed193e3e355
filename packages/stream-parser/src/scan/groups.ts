/**
 * Sorts units into groups that share no session, request or spawn, such as a session with its subagents and forks.
 * Each group can then be metered alone, and only one that changed need be read again.
 */
export function sortIntoGroups<Unit extends { keys: Int32Array }>(units: Unit[]): Unit[][] {
	if (units.length === 1) return [units];
	const leaders = units.map((_, index) => index);
	const findLeader = (index: number): number => {
		let leader = index;
		while (leaders[leader] !== leader) leader = leaders[leader] as number;
		leaders[index] = leader;
		return leader;
	};
	const holders = new FirstHolders(units.reduce((sum, { keys }) => sum + keys.length / 2, 0));
	units.forEach(({ keys }, index) => {
		for (const holder of holders.claim(keys, index)) leaders[findLeader(index)] = findLeader(holder);
	});
	const groups: Unit[][] = units.map(() => []);
	units.forEach((unit, index) => {
		groups[findLeader(index)]?.push(unit);
	});
	return groups.filter((group) => group.length > 0);
}

/** A hash table of fixed size, as filling a Map with every request's key was the largest cost of a repeated scan. */
class FirstHolders {
	/** A key's second word and then its holder, counted from 1. Its first word picks the slot. */
	readonly #slots: Int32Array;

	constructor(count: number) {
		this.#slots = new Int32Array(2 * 2 ** Math.ceil(Math.log2(1.5 * count + 1)));
	}

	/** Returns those who claimed any of the keys before. */
	claim(keys: Int32Array, holder: number): number[] {
		const slots = this.#slots;
		const mask = slots.length - 2;
		const earlier: number[] = [];
		for (let at = 0; at < keys.length; at += 2) {
			const key = keys[at + 1] as number;
			let slot = (keys[at] as number) & mask;
			while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) & mask;
			if (slots[slot + 1] === 0) {
				slots[slot] = key;
				slots[slot + 1] = holder + 1;
			} else earlier.push((slots[slot + 1] as number) - 1);
		}
		return earlier;
	}
}
