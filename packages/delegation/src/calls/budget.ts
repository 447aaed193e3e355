import type { Limits } from "../setup/limits.js";

export interface Amount {
	usd: number;
	tokens: number;
}

/** The most that a call can cost, apart from the length of its reply. */
export interface Quote {
	time: number;
	promptTokens: number;
	/** Output that can be billed on top of the cap. */
	thinkingTokens: number;
	usdPerPromptToken: number;
	usdPerOutputToken: number;
}

export interface Reservation extends Amount {
	quote: Quote;
	outputCap: number;
	/** What is left would not pay for this call and another like it. */
	isLast: boolean;
}

/** A reply shorter than this is not worth paying for its prompt. */
const LEAST_OUTPUT_TOKENS = 256;
const MOST_KEPT_BACK = 1 / 4;
/** Keeps the rounding of sums on the safe side of the limit. */
const MARGIN = 1 - 1e-9;

/** Holds `committed + reserved <= limit` in dollars and in tokens, by granting no call whose worst case breaks it. */
export class Budget {
	readonly #limit: Amount;
	readonly #maxOutput: number;
	readonly #leastOutput: number;
	readonly #committed: Readonly<Amount>;
	readonly #reserved: Amount = { usd: 0, tokens: 0 };
	#keptBack: Amount = { usd: 0, tokens: 0 };
	#open = 0;

	constructor({ maxUsd, maxTokens = Infinity, maxOutputTokens }: Limits, committed: Readonly<Amount>) {
		this.#limit = { usd: maxUsd * MARGIN, tokens: maxTokens };
		this.#maxOutput = maxOutputTokens;
		this.#leastOutput = Math.min(LEAST_OUTPUT_TOKENS, maxOutputTokens);
		this.#committed = committed;
	}

	/** Waiting costs only time and a smaller cap can cost the answer, so the cap shrinks only when there is no one to wait for. */
	reserve(quote: Quote, isRoot: boolean): Reservation | "wait" | "refused" {
		const left = this.#left(isRoot);
		if (outputWithin(left, quote) < this.#leastOutput) return "refused";
		const free = { usd: left.usd - this.#reserved.usd, tokens: left.tokens - this.#reserved.tokens };
		const outputCap = Math.min(this.#maxOutput, outputWithin(free, quote));
		if (outputCap < this.#maxOutput && this.#open > 0) return "wait";
		const { usd, tokens } = worstCase(quote, outputCap);
		this.#open++;
		this.#reserved.usd += usd;
		this.#reserved.tokens += tokens;
		const isLast = outputWithin({ usd: left.usd / 2, tokens: left.tokens / 2 }, quote) < this.#leastOutput;
		return { usd, tokens, quote, outputCap, isLast };
	}

	release({ usd, tokens }: Reservation): void {
		this.#open--;
		this.#reserved.usd = this.#open === 0 ? 0 : this.#reserved.usd - usd;
		this.#reserved.tokens -= tokens;
	}

	/** Puts the root's next call out of its descendants' reach, up to a quarter of the limit. */
	keepBack(quote: Quote): void {
		const { usd, tokens } = worstCase(quote, this.#maxOutput);
		this.#keptBack = {
			usd: Math.min(usd, this.#limit.usd * MOST_KEPT_BACK),
			tokens: Math.min(tokens, this.#limit.tokens * MOST_KEPT_BACK),
		};
	}

	/** Whether the root could pay for this prompt and an answer: a whole one, or one as dear as a quarter of what it has. */
	coversAnswer(quote: Quote): boolean {
		const left = this.#left(true);
		const quarter = outputWithin({ usd: left.usd / 4, tokens: left.tokens / 4 }, { ...quote, promptTokens: 0 });
		return outputWithin(left, quote) >= Math.min(this.#maxOutput, Math.max(this.#leastOutput, quarter));
	}

	/** Which limit leaves no room for the call. */
	shortfall(quote: Quote, isRoot: boolean): "maxUsd" | "maxTokens" {
		const usdAlone = outputWithin({ usd: this.#left(isRoot).usd, tokens: Infinity }, quote);
		const tokensAlone = this.#left(isRoot).tokens - quote.promptTokens - quote.thinkingTokens;
		return usdAlone <= tokensAlone ? "maxUsd" : "maxTokens";
	}

	#left(isRoot: boolean): Amount {
		return {
			usd: this.#limit.usd - this.#committed.usd - (isRoot ? 0 : this.#keptBack.usd),
			tokens: this.#limit.tokens - this.#committed.tokens - (isRoot ? 0 : this.#keptBack.tokens),
		};
	}
}

export function worstCase(quote: Quote, outputCap: number): Amount {
	const output = outputCap + quote.thinkingTokens;
	return {
		usd: quote.promptTokens * quote.usdPerPromptToken + output * quote.usdPerOutputToken,
		tokens: quote.promptTokens + output,
	};
}

function outputWithin({ usd, tokens }: Amount, quote: Quote): number {
	const byUsd = countWithin(usd - quote.promptTokens * quote.usdPerPromptToken, quote.usdPerOutputToken);
	return Math.floor(Math.min(byUsd, tokens - quote.promptTokens)) - quote.thinkingTokens;
}

function countWithin(usd: number, usdEach: number): number {
	if (usd < 0) return -Infinity;
	return usdEach === 0 ? Infinity : usd / usdEach;
}
