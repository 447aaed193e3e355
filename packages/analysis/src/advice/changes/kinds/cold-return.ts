import { formatCount } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { share } from "../../sums.js";
import { roughTokens } from "../../words/figures.js";
import { describeCompaction, LONG_PAUSE_SECONDS, summaryUsd } from "../compaction.js";
import { FEWEST_CASES, listMainThreads, sumRequests } from "../evidence.js";
import type { PackedThread, Request } from "../packed.js";
import type { ChangeKind } from "../types.js";

const LARGE_CONTEXT_TOKENS = 100_000;

export const COLD_RETURN: ChangeKind = {
	propose(history) {
		const change: Change = { code: "cold-return", scope: "main", tokens: LARGE_CONTEXT_TOKENS };
		const threads = listMainThreads(history).filter(hasPause);
		const returns = sumRequests(threads, history, isColdReturn);
		if (returns < FEWEST_CASES) return [];
		const tokens = sumRequests(threads, history, (request, last) => isColdReturn(request, last) && request.prompt);
		const title = `Compact a context above ${roughTokens(LARGE_CONTEXT_TOKENS)} tokens before a break`;
		const message = `${formatCount(returns)} times you came back after an hour or more, and ${roughTokens(tokens / returns)} tokens were written again. ${describeCompaction(history.habits.compaction)}`;
		return [{ change, basis: "estimate", saves_usd: history.replay([change]).saves_usd, title, message }];
	},
	alters: ({ peak }) => peak > LARGE_CONTEXT_TOKENS,
	make(replay) {
		replay.pauseLimit = LARGE_CONTEXT_TOKENS;
		// At worst, the user also compacts each session that they then never come back to.
		const last = replay.requests.at(-1);
		if (last && last.prompt > LARGE_CONTEXT_TOKENS && replay.caution > 1) replay.asideUsd += summaryUsd(replay, last);
	},
	mechanism: () => ({
		name: "returns to a large context",
		unit: "share",
		rises: false,
		measure: (threads, history) =>
			share(
				sumRequests(threads, history, isColdReturn),
				sumRequests(threads, history, ({ gap }) => gap > LONG_PAUSE_SECONDS),
			),
	}),
};

function hasPause({ counts }: PackedThread): boolean {
	return counts.longest_gap > LONG_PAUSE_SECONDS;
}

function isColdReturn({ gap, restarts }: Request, last: Request | undefined): boolean {
	return gap > LONG_PAUSE_SECONDS && !restarts && (last?.prompt ?? 0) > LARGE_CONTEXT_TOKENS;
}
