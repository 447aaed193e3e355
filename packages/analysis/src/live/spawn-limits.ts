import { formatLimit, formatSpend, formatUsd, plural } from "@fanmeter/metering/figures";
import { isRunning, type SessionState } from "./session-state.js";

const WHAT_NEXT =
	"Start no more subagents in this session. Finish the remaining work yourself, with your own tools, and then give your answer.";

export interface SpawnLimits {
	maxUsd?: number;
	maxAgents?: number;
}

export interface SpawnVerdict {
	allowed: boolean;
	/** For the model, why it is denied. For the user, what could not be judged. Null when there is nothing to say. */
	reason: string | null;
}

/**
 * `granted` are the calls that were allowed before this one, which the session's record may not show yet.
 * `state` is null when that record cannot be read.
 */
export function judgeSpawn(
	state: SessionState | null,
	granted: string[],
	{ maxUsd, maxAgents }: SpawnLimits,
	now: number,
): SpawnVerdict {
	const shown = new Set(state?.subagents.map(({ tool_call_id }) => tool_call_id));
	const starting = granted.filter((id) => !shown.has(id)).length;
	const agents = (state?.subagents.length ?? 0) + starting;
	if (maxAgents !== undefined && agents >= maxAgents)
		return deny(`This session has started ${plural(agents, "subagent")}, and its limit is ${maxAgents}.`);
	if (maxUsd === undefined || !state) return { allowed: true, reason: null };
	const held = holdUsd(state, starting, now);
	if (state.total.cost_usd + held >= maxUsd) {
		const more = state.total.cost_usd < maxUsd ? `, its subagents at work will take about ${formatUsd(held)} more` : "";
		return deny(`This session has cost ${formatSpend(state.total)}${more}, and its limit is ${formatLimit(maxUsd)}.`);
	}
	const unpriced = state.total.unpriced_requests;
	return {
		allowed: true,
		reason:
			unpriced > 0 ? `a model has no known price, in ${plural(unpriced, "request")}. Give it one with --prices` : null,
	};
}

/** Twenty spawns of one reply all see the same bill, so each agent at work counts as what one usually costs here. */
function holdUsd({ subagents, first_request_usd }: SessionState, starting: number, now: number): number {
	const costs = subagents.filter(({ finished, cost_usd }) => finished && cost_usd > 0).map(({ cost_usd }) => cost_usd);
	const usual = costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) / costs.length : (first_request_usd ?? 0);
	const running = subagents.filter((agent) => isRunning(agent, now));
	return running.reduce((sum, { cost_usd }) => sum + Math.max(0, usual - cost_usd), starting * usual);
}

function deny(why: string): SpawnVerdict {
	return { allowed: false, reason: `${why} ${WHAT_NEXT}` };
}
