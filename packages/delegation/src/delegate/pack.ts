import type { EventOf } from "@fanmeter/events";
import { cachePolicy, missUsd, promptUsd } from "@fanmeter/metering";
import { formatSeconds, formatUsd } from "@fanmeter/metering/figures";
import type { Agent } from "../agents/agent.js";
import type { Profile } from "../setup/profile.js";
import { kindOf, type Task } from "./input.js";
import { isWorthWaiting, weighPrefix } from "./shared-prefix.js";

interface Batch {
	callId: string;
	/** All of one type. */
	tasks: Task[];
	context: string | undefined;
	/** Their part of the call's tasks, and so of the agents and slots that are to be had. */
	share: number;
}

interface Costs {
	basis: EventOf<"pack.chosen">["basis"];
	taskSeconds: number;
	/** What one child pays for its prompts, by the number of tasks that it takes. */
	promptsUsd: number[];
	/** What this many children spend before they get to their tasks. */
	floorUsd(children: number): number;
}

/** How a child's prompt grows. */
interface Growth {
	prefixTokens: number;
	/** The prefix is read from the cache, or paid for as a floor. */
	isCached: boolean;
	taskTokens: number;
	calls: number;
}

/** For a type that has yet to finish a task, in a run that has yet to time a call. */
const ASSUMED_CALL_SECONDS = 4;
const ASSUMED_TASK_TOKENS = 1000;

/** The size of pack with the least dollars, counting time at `usdPerMinute`. The choice is an event. */
export function choosePack(parent: Agent, batch: Batch): number {
	const { run } = parent;
	const { limits, usdPerMinute, agentTypes } = run.settings;
	const kind = kindOf(batch.tasks[0] as Task);
	const agent_type = kind.type;
	const tasks = batch.tasks.length;
	if (tasks === 1 || !Object.hasOwn(agentTypes, agent_type)) return 1;
	const profile = run.profiles.child(parent.profile, kind);
	const slots = Math.max(1, Math.floor(limits.maxConcurrentCalls * batch.share));
	const { basis, taskSeconds, promptsUsd, floorUsd } = estimateCosts(parent, profile, batch, slots);
	const weigh = (size: number): { size: number; seconds: number; usd: number; total: number } => {
		const [children, full, rest] = [Math.ceil(tasks / size), Math.floor(tasks / size), tasks % size];
		const seconds = Math.max(Math.ceil(full / slots) * size, Math.floor(full / slots) * size + rest) * taskSeconds;
		const usd = floorUsd(children) + full * (promptsUsd[size] as number) + (promptsUsd[rest] as number);
		return { size, seconds, usd, total: usd + (seconds * usdPerMinute) / 60 };
	};
	const agentsLeft = Math.max(1, Math.floor((limits.maxAgents - run.tally.agents) * batch.share));
	const least = Math.ceil(tasks / agentsLeft);
	const { maxUsd, maxTokens, maxSeconds } = profile.ownLimits ?? {};
	const isBounded = (maxUsd ?? maxTokens ?? maxSeconds) !== undefined;
	const sizes = isBounded ? [1] : Array.from({ length: tasks - least + 1 }, (_, more) => least + more);
	const { size, seconds, usd } = sizes.map(weigh).reduce((best, next) => (next.total < best.total ? next : best));
	const other = weigh(size === 1 ? 2 : 1);
	const reason = isBounded
		? "The type's limits are for one agent, so its tasks do not share one."
		: `Packs of ${size} should take ${formatSeconds(seconds)} and ${formatUsd(usd)} in floors and prompts, against ${formatSeconds(other.seconds)} and ${formatUsd(other.usd)} for packs of ${other.size}, with a minute worth ${formatUsd(usdPerMinute)}.${least > 1 ? ` maxAgents allows none below ${least}.` : ""}`;
	run.emit(parent.id, { type: "pack.chosen", tool_call_id: batch.callId, agent_type, tasks, size, basis, reason });
	return size;
}

function estimateCosts(parent: Agent, profile: Profile, { tasks, context }: Batch, slots: number): Costs {
	const { settings, measurements } = parent.run;
	const given = settings.floors?.[profile.type];
	const measured = measurements?.mean(profile.type);
	const calls = measured?.calls ?? (profile.toolNames.length > 0 && !tasks[0]?.preload ? 2 : 1);
	const callSeconds = (profile.model.firstTokenMs || parent.profile.model.firstTokenMs) / 1000 || ASSUMED_CALL_SECONDS;
	const rates = profile.model.rates(0);
	const prefix = weighPrefix(parent, profile, context);
	const prefixUsd = (children: number): number => {
		if (profile.isFork) return 0;
		if (settings.sharedPrefix === "off") return children * prefix.missUsd;
		if (children > 1 && isWorthWaiting(parent, prefix, children - 1)) return prefix.missUsd + prefix.delayUsd;
		return prefix.wasJustSent ? 0 : Math.min(children, slots) * prefix.missUsd;
	};
	const repeatedUsd = rates ? missUsd(measured?.repeatedTokens ?? 0, rates, profile.model.lifetime) : 0;
	const { floorUsd, taskSeconds, taskTokens } = given ?? {};
	const knownTokens = taskTokens ?? measured?.tokens;
	// Packing also saves a prefix that is too short to cache. A given floor holds that, and on a guessed size it is not worth the risk.
	const isCached =
		prefix.tokens >= cachePolicy(profile.model.id).leastTokens ||
		profile.isFork ||
		floorUsd !== undefined ||
		knownTokens === undefined;
	const growth = { prefixTokens: prefix.tokens, isCached, taskTokens: knownTokens ?? ASSUMED_TASK_TOKENS, calls };
	return {
		basis: (floorUsd ?? taskSeconds ?? taskTokens) !== undefined ? "given" : measured ? "run" : "assumed",
		taskSeconds: taskSeconds ?? (measured?.seconds || calls * callSeconds),
		promptsUsd: pricePrompts(tasks.length, growth, profile.model),
		floorUsd: (children) =>
			floorUsd === undefined ? prefixUsd(children) + children * repeatedUsd : children * floorUsd,
	};
}

/** Follows one child through `most` tasks, each of which reads all before it again. Gives the total so far after each, from none. */
function pricePrompts(
	most: number,
	{ prefixTokens, isCached, taskTokens, calls }: Growth,
	model: Profile["model"],
): number[] {
	const rates = model.rates(0);
	const { leastTokens } = cachePolicy(model.id);
	const lastCall = Math.max(1, Math.round(calls)) - 1;
	const totals = [0];
	let cached = isCached ? prefixTokens : 0;
	let usd = 0;
	for (let task = 0; task < most; task++) {
		for (let call = 0; call <= lastCall; call++) {
			const tokens = prefixTokens + taskTokens * (task + (lastCall === 0 ? 1 : call / lastCall));
			const isCacheable = isCached || tokens >= leastTokens;
			if (rates) usd += promptUsd({ tokens, read: cached, fresh: isCacheable ? 0 : tokens }, rates, model.lifetime);
			if (isCacheable) cached = tokens;
		}
		totals.push(usd);
	}
	return totals;
}
