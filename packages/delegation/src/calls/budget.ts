import { type Amount, outputWithin, type Quote, worstCase } from "./quote.js";

export interface Reservation extends Amount {
	budget: Budget;
	quote: Quote;
	outputCap: number;
}

export interface Shortfall {
	code: "maxUsd" | "maxTokens";
	limit: number;
	/** The agent whose budget it is. */
	owner: string;
}

interface Terms {
	owner: string;
	limits: { maxUsd?: number; maxTokens?: number };
	committed: Readonly<Amount>;
	within?: Budget;
}

/** A reply shorter than this is not worth paying for its prompt. */
export const LEAST_OUTPUT_TOKENS = 256;
const MOST_KEPT_BACK = 1 / 4;
/** Keeps the rounding of sums on the safe side of the limit. */
const MARGIN = 1 - 1e-9;

/**
 * Holds `committed + reserved <= limit` in dollars and in tokens, by granting no call whose worst case breaks it. The
 * run has one, and an agent whose type has a budget has another within that. A `payer` is the id of the agent that asks.
 */
export class Budget {
	readonly owner: string;
	readonly #limit: Amount;
	readonly #committed: Readonly<Amount>;
	/** This one, and all that it is within. */
	readonly #chain: Budget[];
	readonly #reserved: Amount = { usd: 0, tokens: 0 };
	#keptBack: Amount = { usd: 0, tokens: 0 };
	#open = 0;

	constructor({ owner, limits: { maxUsd = Infinity, maxTokens = Infinity }, committed, within }: Terms) {
		this.owner = owner;
		this.#limit = { usd: maxUsd, tokens: maxTokens };
		this.#committed = committed;
		this.#chain = within ? [this, ...within.#chain] : [this];
	}

	/** Waiting costs only time and a smaller cap can cost the answer, so the cap shrinks only when there is no one to wait for. */
	reserve(quote: Quote, payer: string): Reservation | "wait" | "refused" {
		const least = Math.min(LEAST_OUTPUT_TOKENS, quote.maxOutput);
		let outputCap = quote.maxOutput;
		let mustWait = false;
		for (const budget of this.#chain) {
			const { usd, tokens } = budget.#left(payer);
			if (outputWithin(usd, tokens, quote) < least) return "refused";
			const fits = outputWithin(usd - budget.#reserved.usd, tokens - budget.#reserved.tokens, quote);
			outputCap = Math.min(outputCap, fits);
			mustWait ||= fits < quote.maxOutput && budget.#open > 0;
		}
		if (mustWait) return "wait";
		const { usd, tokens } = worstCase(quote, outputCap);
		for (const budget of this.#chain) budget.#hold(1, usd, tokens);
		return { budget: this, usd, tokens, quote, outputCap };
	}

	/** What is left would not pay for this call and another like it. */
	isNearlySpent(quote: Quote, payer: string): boolean {
		const least = Math.min(LEAST_OUTPUT_TOKENS, quote.maxOutput);
		const spent = worstCase(quote.likely ?? quote, least);
		for (const budget of this.#chain) {
			const { usd, tokens } = budget.#left(payer);
			if (outputWithin(usd - spent.usd, tokens - spent.tokens, quote) < least) return true;
		}
		return false;
	}

	release({ usd, tokens }: Reservation): void {
		for (const budget of this.#chain) budget.#hold(-1, usd, tokens);
	}

	/** Puts the owner's next call out of its descendants' reach, up to a quarter of the limit. */
	keepBack(quote: Quote): void {
		const { usd, tokens } = worstCase(quote, quote.maxOutput);
		this.#keptBack = {
			usd: Math.min(usd, this.#limit.usd * MARGIN * MOST_KEPT_BACK),
			tokens: Math.min(tokens, this.#limit.tokens * MOST_KEPT_BACK),
		};
	}

	/** Whether the owner could pay for this prompt and an answer: a whole one, or one as dear as a quarter of what it has. */
	coversAnswer(quote: Quote): boolean {
		const { usd, tokens } = this.#left(this.owner);
		const quarter = outputWithin(usd / 4, tokens / 4, { ...quote, promptTokens: 0, feesUsd: 0 });
		return outputWithin(usd, tokens, quote) >= Math.min(quote.maxOutput, Math.max(LEAST_OUTPUT_TOKENS, quarter));
	}

	/** The limit that leaves the least room for the call. */
	shortfall(quote: Quote, payer: string): Shortfall {
		const limits = this.#chain.flatMap((budget) => {
			const [{ usd, tokens }, { owner }] = [budget.#left(payer), budget];
			return [
				{ code: "maxUsd" as const, limit: budget.#limit.usd, owner, room: outputWithin(usd, Infinity, quote) },
				{ code: "maxTokens" as const, limit: budget.#limit.tokens, owner, room: outputWithin(Infinity, tokens, quote) },
			];
		});
		return limits.reduce((tightest, next) => (next.room < tightest.room ? next : tightest));
	}

	#hold(sign: 1 | -1, usd: number, tokens: number): void {
		this.#open += sign;
		this.#reserved.usd = this.#open === 0 ? 0 : this.#reserved.usd + sign * usd;
		this.#reserved.tokens += sign * tokens;
	}

	#left(payer: string): Amount {
		const isOwner = payer === this.owner;
		return {
			usd: this.#limit.usd * MARGIN - this.#committed.usd - (isOwner ? 0 : this.#keptBack.usd),
			tokens: this.#limit.tokens - this.#committed.tokens - (isOwner ? 0 : this.#keptBack.tokens),
		};
	}
}
