import { isRunning } from "@fanmeter/events";
import { formatLimit, formatSpend, formatUsd, plural } from "@fanmeter/metering/figures";
import { type SessionState, UNPRICED_RATES } from "./session-state.js";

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
	/** How many agents the call may start, as a workflow can start any number. Infinity where no limit tells. */
	room: number;
}

/**
 * `granted` are the calls that were allowed before this one, which the session's record may not show yet.
 * `state` is null when that record cannot be read.
 */
export function judgeSpawn(
	state: SessionState | null,
	granted: string[],
	{ maxUsd, maxAgents = Infinity }: SpawnLimits,
	now: number,
): SpawnVerdict {
	const shown = new Set([
		...(state?.subagents.map(({ tool_call_id }) => tool_call_id) ?? []),
		...(state?.answered ?? []),
	]);
	const starting = granted.filter((id) => !shown.has(id)).length;
	const agents = (state?.subagents.length ?? 0) + starting;
	if (agents >= maxAgents)
		return deny(`This session has started ${plural(agents, "subagent")}, and its limit is ${maxAgents}.`);
	if (maxUsd === undefined || !state) return { allowed: true, reason: null, room: maxAgents - agents };

	// Twenty spawns of one reply all see the same bill, so each agent at work counts as what one usually costs here.
	const usual = findUsualUsd(state);
	const running = state.subagents.filter((agent) => isRunning(agent, now));
	const held = running.reduce((sum, { counted_usd }) => sum + Math.max(0, usual - counted_usd), starting * usual);
	const left = maxUsd - state.counted_usd - held;
	if (left <= 0) {
		const more = state.counted_usd < maxUsd ? `, its subagents at work will take about ${formatUsd(held)} more` : "";
		return deny(`This session has cost ${wordCost(state)}${more}, and its limit is ${formatLimit(maxUsd)}.`);
	}
	return { allowed: true, reason: null, room: Math.min(maxAgents - agents, Math.ceil(left / usual)) };
}

/** Why an agent that no call could be denied for must stop, or null while it may go on. */
export function judgeAgent(state: SessionState, agentId: string, limits: SpawnLimits): string | null {
	const { maxUsd = Infinity, maxAgents = Infinity } = limits;
	if (state.counted_usd >= maxUsd)
		return `This session has cost ${wordCost(state)}, and its limit is ${formatLimit(maxUsd)}.`;
	const inOrder = state.subagents.toSorted((a, b) => (a.started_at ?? 0) - (b.started_at ?? 0));
	const index = inOrder.findIndex(({ id }) => id === agentId);
	const earlier = index < 0 ? inOrder.length : index;
	return earlier < maxAgents
		? null
		: `This session had started ${plural(earlier, "subagent")}, and its limit is ${maxAgents}.`;
}

function findUsualUsd({ subagents, first_request_usd }: SessionState): number {
	const finished = subagents.filter(({ status, counted_usd }) => status !== "running" && counted_usd > 0);
	const sum = finished.reduce((sum, { counted_usd }) => sum + counted_usd, 0);
	return finished.length > 0 ? sum / finished.length : (first_request_usd ?? 0);
}

function wordCost({ total, counted_usd, unpriced_models }: SessionState): string {
	if (unpriced_models.length === 0) return formatSpend(total);
	const rates = `$${UNPRICED_RATES.input} in and $${UNPRICED_RATES.output} out a million tokens`;
	return `about ${formatUsd(counted_usd)} (${unpriced_models.join(", ")} has no known price, and counts as ${rates} until --prices gives one)`;
}

function deny(why: string): SpawnVerdict {
	return { allowed: false, reason: `${why} ${WHAT_NEXT}`, room: 0 };
}
