import { EventEmitter, once } from "node:events";

/** One limit over calls that run side by side. Each holds its own limit until it ends, so together they cannot pass it. */
export class SharedBudget {
	readonly #released = new EventEmitter().setMaxListeners(0);
	#spentUsd = 0;
	#holders = 0;
	#heldUsd = 0;

	constructor(
		readonly maxUsd: number,
		readonly maxCallUsd: number,
	) {}

	get leftUsd(): number {
		return Math.max(0, this.maxUsd - this.#spentUsd);
	}

	/** Gives a call its limit. It waits for a whole one while other calls may still hand some back. */
	async hold(signal: AbortSignal): Promise<number> {
		while (this.#holders > 0 && this.leftUsd - this.#heldUsd < this.maxCallUsd)
			await once(this.#released, "release", { signal });
		const usd = Math.min(this.maxCallUsd, this.leftUsd - this.#heldUsd);
		this.#holders += 1;
		this.#heldUsd += usd;
		return usd;
	}

	release(heldUsd: number, spentUsd: number): void {
		this.#holders -= 1;
		this.#heldUsd = this.#holders === 0 ? 0 : this.#heldUsd - heldUsd;
		this.#spentUsd += spentUsd;
		this.#released.emit("release");
	}
}
