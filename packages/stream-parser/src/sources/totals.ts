import { addStated, type StatedTotal, statedPromptTokens } from "@fanmeter/events";

/** One total for each model. */
export function addTotals(totals: StatedTotal[]): StatedTotal[] {
	const byModel = new Map<string, StatedTotal>();
	for (const total of totals) {
		const sum = byModel.get(total.model);
		byModel.set(total.model, sum ? addStated(sum, total) : total);
	}
	return [...byModel.values()];
}

export function sumPrompts(totals: StatedTotal[]): number {
	return totals.reduce((sum, total) => sum + statedPromptTokens(total), 0);
}
