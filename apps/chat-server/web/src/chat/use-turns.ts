import { inReadingOrder } from "../../../src/turn/order.js";
import { describeOutcome, pendingApprovals } from "../../../src/turn/outcome.js";
import type { ConversationDetail, Run } from "../api/types.js";
import { isUnfinished, type RunFeed, useRunFeed } from "../run/use-run-feed.js";

export type NumberedRun = Run & { number: number };

interface Turns {
	/** In the order they were sent, and in the order they are read. */
	turns: NumberedRun[];
	reading: NumberedRun[];
	/** The turn that is running, or is the next to, and its events. */
	activeId: string | undefined;
	live: RunFeed;
	/** The turn whose agents are on show: the picked one, else the active one, else the last. */
	shown: NumberedRun | undefined;
	feed: RunFeed;
}

export const firstTurnLoaded = ({ turn_count, turns }: ConversationDetail): number => turn_count - turns.length + 1;

/** Turns run in order, so one stream follows the first unfinished turn. Another's events load only when it is shown. */
export function useTurns(conversation: ConversationDetail, pickedId: string | undefined): Turns {
	const active = conversation.turns.find(isUnfinished);
	const live = useRunFeed(active);
	const turns = conversation.turns.map((turn, index) => ({
		...(turn === active ? updated(turn, live) : turn),
		number: firstTurnLoaded(conversation) + index,
	}));
	const shown = turns.find(({ id }) => id === (pickedId ?? active?.id)) ?? turns.at(-1);
	const showsActive = shown?.id === active?.id;
	const past = useRunFeed(showsActive || shown?.status === "queued" ? undefined : shown);
	return { turns, reading: inReadingOrder(turns), activeId: active?.id, live, shown, feed: showsActive ? live : past };
}

/** A listed run, brought up to date by its events. */
function updated(run: Run, { tree, trace }: RunFeed): Run {
	if (!tree || !trace) return run;
	const { total } = trace;
	return {
		...run,
		status: tree.status === "unknown" ? run.status : tree.status,
		error: tree.error,
		outcome: describeOutcome(tree),
		approvals: pendingApprovals(tree),
		cost_usd: total.unpriced_requests > 0 ? null : total.cost_usd,
		priced_usd: total.cost_usd,
		exact: run.exact && total.exact,
		estimated: total.estimated ?? false,
		agents: tree.agents.length,
		started_at: tree.started_at,
		finished_at: tree.ended_at,
	};
}
