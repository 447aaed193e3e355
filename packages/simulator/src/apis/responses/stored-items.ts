import { LRUCache } from "lru-cache";
import { ApiError, refuse } from "../../api-error.js";
import type { Item } from "./body.js";

const MAX_CHARACTERS = 64_000_000;

/** The output of responses with `store`, to which later requests may refer by id. */
export class StoredItems {
	readonly #items = new LRUCache<string, { item: Item; reasoningId: string | null | undefined }>({
		maxSize: MAX_CHARACTERS,
		sizeCalculation: ({ item }) => JSON.stringify(item).length,
	});

	keep(output: Item[]): void {
		const reasoningId = output.find(({ type }) => type === "reasoning")?.id;
		for (const item of output) this.#items.set(item.id ?? "", { item, reasoningId });
	}

	/** The input with each reference replaced by its item. */
	resolve(input: Item[]): Item[] {
		const ids = new Set(input.map(({ id }) => id));
		return input.map((item) => {
			const stored = this.#items.get(item.id ?? "");
			if (stored?.reasoningId && !ids.has(stored.reasoningId))
				refuse(`Item '${item.id}' was provided without its required 'reasoning' item: '${stored.reasoningId}'.`);
			if (item.type !== "item_reference" && (item.type !== "reasoning" || item.encrypted_content)) return item;
			if (stored) return stored.item;
			throw new ApiError(404, `Item with id '${item.id}' not found. Items are not persisted when \`store\` is false.`);
		});
	}
}
