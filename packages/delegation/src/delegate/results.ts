import type { Agent } from "../agents/agent.js";
import type { ListedTask } from "../agents/inbox.js";
import { nextQuote, reportShortfall } from "../calls/limit-reached.js";
import type { Quote } from "../calls/quote.js";
import { tokenBound } from "../calls/tokens.js";
import type { Limits } from "../setup/limits.js";
import { fairShare, fitToSize, LEAST_SUMMARY_CHARS, type Listing, rank, serialize } from "./listing.js";

/** The JSON around a summary, and the notice of a cut. */
const BYTES_PER_RESULT = 160;

/** Sets aside what the owner of a budget will need to read the results of its calls and answer. */
export function keepBackForAnswer(parent: Agent, taskCount: number, callCount: number): void {
	if (parent.budget.owner !== parent.id) return;
	const { maxSummaryChars, maxResultChars } = parent.profile.limits;
	const size = Math.min(maxResultChars, taskCount * maxSummaryChars) + taskCount * BYTES_PER_RESULT;
	parent.budget.keepBack(nextQuote(parent, size * callCount));
}

export function joinAnswers(results: ListedTask[]): string {
	return results.map(({ summary }) => summary).join("\n\n");
}

/** The tool result for the record, when no model is about to read it. */
export function listResults(results: ListedTask[], { maxSummaryChars, maxResultChars }: Limits): string {
	return fitToSize({ all: results, shown: results, cap: maxSummaryChars }, maxResultChars).text;
}

/** The tool result: valid JSON however much is cut, within `maxResultChars`, and no longer than its reader can afford. */
export function reportResults(parent: Agent, results: ListedTask[], callCount: number): string {
	const { run, id, budget, profile } = parent;
	const { maxResultChars, maxSummaryChars } = profile.limits;
	const quote = (text: string): Quote => nextQuote(parent, (tokenBound(text) + BYTES_PER_RESULT) * callCount);
	const whole = { all: results, shown: results, cap: maxSummaryChars };
	let fitted = fitToSize(whole, maxResultChars);
	if (budget.owner === id && !budget.coversAnswer(quote(fitted.text))) {
		fitted = fitToSize(fitToBudget(parent, whole, quote), maxResultChars);
	}
	const { shown, omittedForBudget = 0 } = fitted.listing;
	if (shown.length + omittedForBudget < results.filter(({ code }) => code !== "maxAgents").length) {
		const message = `Some results were left out, because they do not fit in ${maxResultChars} characters (maxResultChars).`;
		run.warn(id, "results-omitted", message, "maxResultChars");
	}
	return fitted.text;
}

function fitToBudget(parent: Agent, whole: Listing, quote: (text: string) => Quote): Listing {
	const { all } = whole;
	const isAffordable = (listing: Listing): boolean => parent.budget.coversAnswer(quote(serialize(listing)));
	const fullCap = Math.min(
		whole.cap,
		Math.max(LEAST_SUMMARY_CHARS, fairShare(all, parent.profile.limits.maxResultChars)),
	);
	for (const cap of shrinking(fullCap)) if (isAffordable({ ...whole, cap })) return { ...whole, cap };
	// So many tasks that their statuses alone are too dear to read.
	const ranked = rank(all);
	const cap = Math.min(fullCap, LEAST_SUMMARY_CHARS);
	for (const count of shrinking(all.length)) {
		const listing = { all, shown: ranked.slice(0, count), cap, omittedForBudget: all.length - count };
		if (count === 0 || !isAffordable(listing)) continue;
		reportShortfall(parent, quote(serialize(listing)));
		return listing;
	}
	return { ...whole, cap: 0 };
}

function* shrinking(from: number): Generator<number> {
	for (let size = from; size > 0; size = Math.floor(size * 0.7)) yield size;
	yield 0;
}
