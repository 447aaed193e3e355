import { groupBy } from "@fanmeter/events";

/** Adds each of a part's numbers to the one of the same name. */
export function addTo<Key extends string>(sum: Record<Key, number>, part: Partial<Record<Key, number>>): void {
	for (const key in part) sum[key] += part[key] ?? 0;
}

export function total<Item>(items: readonly Item[], measure: (item: Item) => number): number {
	let sum = 0;
	for (const item of items) sum += measure(item);
	return sum;
}

export function share(part: number, whole: number): number | null {
	return whole > 0 ? part / whole : null;
}

/** The items that share the commonest key. */
export function largestGroup<Item>(items: Item[], key: (item: Item) => unknown): [Item, ...Item[]] | undefined {
	return [...groupBy(items, key).values()].sort((a, b) => b.length - a.length)[0];
}
