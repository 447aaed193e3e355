import type { ConversationDetail, Run } from "../api/types.js";
import { isUnfinished, type RunFeed, useRunFeed } from "../run/use-run-feed.js";

export type NumberedRun = Run & { number: number };

interface Turns {
	turns: NumberedRun[];
	/** The turn that is running, or is the next to. */
	activeId: string | undefined;
	/** The turn whose agents are on show: the picked one, else the active one, else the last. */
	shown: NumberedRun | undefined;
	feed: RunFeed;
}

/** Turns run in order, so one stream follows the first unfinished turn. Another's events load only when it is shown. */
export function useTurns(conversation: ConversationDetail, pickedId: string | null): Turns {
	const active = conversation.turns.find(isUnfinished);
	const live = useRunFeed(active);
	const firstNumber = conversation.turn_count - conversation.turns.length + 1;
	const turns = conversation.turns.map((turn, index) => ({
		...(turn === active ? updated(turn, live) : turn),
		number: firstNumber + index,
	}));
	const shown = turns.find(({ id }) => id === (pickedId ?? active?.id)) ?? turns.at(-1);
	const showsActive = shown?.id === active?.id;
	const past = useRunFeed(showsActive || shown?.status === "queued" ? undefined : shown);
	return { turns, activeId: active?.id, shown, feed: showsActive ? live : past };
}

/** A listed run, brought up to date by its events. */
function updated(run: Run, { tree }: RunFeed): Run {
	if (!tree) return run;
	const rootId = tree.agents[0]?.id;
	const written = tree.requests.findLast(({ agent_id, text }) => agent_id === rootId && text)?.text;
	return {
		...run,
		status: tree.status === "unknown" ? run.status : tree.status,
		reply: tree.reply ?? written ?? null,
		error: tree.error,
		cost_usd: tree.total.unpriced_requests > 0 ? null : tree.total.cost_usd,
		exact: run.exact && tree.total.exact,
		agents: tree.agents.length,
		started_at: tree.started_at,
		finished_at: tree.ended_at,
	};
}
