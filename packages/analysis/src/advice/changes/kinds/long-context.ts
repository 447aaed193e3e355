import { formatCount, plural } from "@fanmeter/metering/figures";
import type { Change } from "../../recommend/types.js";
import { share } from "../../sums.js";
import { roughTokens } from "../../words/figures.js";
import { describeCompaction } from "../compaction.js";
import { countRequests, listMainThreads, listTerms, medianFloor, sumRequests } from "../evidence.js";
import type { PackedThread } from "../packed.js";
import type { ChangeKind, History } from "../types.js";

const THRESHOLDS = [400_000, 250_000, 200_000, 150_000, 125_000, 100_000];
const FEWEST_LONG_REQUESTS = 100;
/** Every compaction loses detail, so the highest threshold that gets this share of the best one's saving is chosen. */
const NEARLY_BEST = 0.8;
/** A compaction within this share of the threshold is put down to it. */
const NEAR_THRESHOLD = 0.15;

export const LONG_CONTEXT: ChangeKind = {
	propose(history) {
		const threads = listMainThreads(history);
		const { kept, readAgain } = history.habits.compaction;
		const peak = threads.reduce((most, thread) => Math.max(most, thread.peak), 0);
		const restarted = (medianFloor(threads) ?? 0) + kept + readAgain;
		const changeAt = (tokens: number): Change => ({ code: "long-context", scope: "main", tokens, was_tokens: peak });
		// Below this, the work between two compactions would be less than what each brings back.
		const thresholds = THRESHOLDS.filter((tokens) => tokens < peak && tokens >= 1.5 * restarted).map((tokens) => ({
			tokens,
			...history.replay([changeAt(tokens)]),
		}));
		const best = Math.max(0, ...thresholds.map(({ saves_usd }) => saves_usd));
		const chosen = thresholds.find(({ saves_usd }) => saves_usd > 0 && saves_usd >= NEARLY_BEST * best);
		const requests = chosen ? countAbove(threads, history, chosen.tokens) : 0;
		if (!chosen || requests < FEWEST_LONG_REQUESTS) return [];
		const { tokens, saves_usd, compactions } = chosen;
		const title = `Compact at ${formatCount(tokens / 1000)}K tokens`;
		const message = `${plural(requests, "request")} carried more than that, up to ${roughTokens(peak)}. It takes ${plural(compactions, "more compaction")}. ${describeCompaction(history.habits.compaction)}`;
		return [{ change: changeAt(tokens), basis: "estimate", saves_usd, title, message, thresholds }];
	},
	alters: ({ peak }, { tokens = Infinity }) => peak > tokens,
	make(replay, { tokens = Infinity }) {
		replay.limit = tokens;
	},
	undo({ requests }, { tokens = Infinity, was_tokens = 0 }) {
		requests.forEach((request, at) => {
			const size = requests[at - 1]?.prompt ?? 0;
			if (request.restarts && Math.abs(size / tokens - 1) <= NEAR_THRESHOLD) request.forcedAt = was_tokens;
		});
	},
	mechanism: ({ tokens = 0 }) => ({
		name: `requests above ${formatCount(tokens / 1000)}K tokens`,
		unit: "share",
		rises: false,
		measure: (threads, history) =>
			share(countAbove(threads, history, tokens), countRequests(listTerms(threads, history))),
	}),
};

function countAbove(threads: PackedThread[], history: History, tokens: number): number {
	const long = threads.filter(({ peak }) => peak > tokens);
	return sumRequests(long, history, ({ prompt }) => prompt > tokens);
}
