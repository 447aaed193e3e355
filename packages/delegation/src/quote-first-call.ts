import { Agent } from "./agents/agent.js";
import { findRoom, needsCompaction } from "./agents/compaction.js";
import { work } from "./agents/loop.js";
import { outputRequest } from "./agents/output.js";
import { LEAST_OUTPUT_TOKENS } from "./calls/budget.js";
import { nextQuote } from "./calls/limit-reached.js";
import { type Amount, worstCase } from "./calls/quote.js";
import { RunState } from "./run/run-state.js";
import { type GivenOptions, settle } from "./setup/settings.js";

/** What a run reserves for its first call. A model with no price has 0 for `usd`. */
export interface FirstCallQuote {
	/** With the shortest reply. A budget below this starts nothing. */
	least: Amount;
	/** With the whole of `maxOutputTokens`. */
	most: Amount;
	/** The models, of any agent type, that only `maxTokens` can bound with these options. */
	unpriced: string[];
}

/** Takes `runAgent`'s options, and calls nothing. Rejects with a `SetupError` for options that cannot work. */
export async function quoteFirstCall(options: GivenOptions): Promise<FirstCallQuote> {
	const run = new RunState(settle({ ...options, journal: undefined, resumeFrom: undefined }));
	const { prompt: goal, earlier, turn, output } = run.settings;
	const root = new Agent({ run, loop: work }, run.profiles.root, undefined);
	root.conversation.addEarlier(earlier);
	root.conversation.addBrief({ goal, turn, request: output && (await outputRequest(output)) });
	const whole = nextQuote(root, 0);
	// A history past the window is first summarised, in parts that fit.
	const share = needsCompaction(root) ? findRoom(root) / root.conversation.estimate : 1;
	const quote = { ...whole, promptTokens: Math.ceil(whole.promptTokens * share) };
	return {
		least: worstCase(quote, Math.min(LEAST_OUTPUT_TOKENS, quote.maxOutput)),
		most: worstCase(quote, quote.maxOutput),
		unpriced: [...new Set(run.profiles.unpricedModels.map(({ id }) => id))],
	};
}
