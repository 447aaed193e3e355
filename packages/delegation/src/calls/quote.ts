export interface Amount {
	usd: number;
	tokens: number;
}

/** The most that a call can cost, apart from the length of its reply. */
export interface Quote {
	time: number;
	promptTokens: number;
	/** The output cap that the call would like. */
	maxOutput: number;
	/** Output that can be billed on top of the cap. */
	thinkingTokens: number;
	/** Otherwise its rates are zero. */
	isPriced: boolean;
	usdPerPromptToken: number;
	usdPerOutputToken: number;
	/** For the tools that the provider runs. */
	feesUsd: number;
	/** The same with one use of those tools. Few calls come near the worst case, which would end an agent with most of its money left. */
	likely?: Quote;
}

export function worstCase(quote: Quote, outputCap: number): Amount {
	const output = outputCap + quote.thinkingTokens;
	return {
		usd: quote.feesUsd + quote.promptTokens * quote.usdPerPromptToken + output * quote.usdPerOutputToken,
		tokens: quote.promptTokens + output,
	};
}

/** The largest output cap whose worst case fits. */
export function outputWithin(usd: number, tokens: number, quote: Quote): number {
	const byUsd = countWithin(
		usd - quote.feesUsd - quote.promptTokens * quote.usdPerPromptToken,
		quote.usdPerOutputToken,
	);
	return Math.floor(Math.min(byUsd, tokens - quote.promptTokens)) - quote.thinkingTokens;
}

function countWithin(usd: number, usdEach: number): number {
	if (usd < 0) return -Infinity;
	return usdEach === 0 ? Infinity : usd / usdEach;
}
