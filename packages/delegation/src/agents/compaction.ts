import type { PastAgent } from "../resume/past.js";
import type { Profile } from "../setup/profile.js";
import { Agent } from "./agent.js";

const GOAL =
	"[fanmeter] This conversation is about to be replaced by a summary, from which you will go on. Write that summary now, and call no tools. " +
	"Keep what was asked, what is decided and done, the facts, names and figures that are still needed, and what is left to do.";
/** One to write the summary, and one for a model that calls a tool first. */
const TURNS = 2;
/** No model's window is smaller, and looking one up is slow. */
const LEAST_WINDOW = 2048;

/** Whether the agent's next turn must wait for `compact`. */
export function needsCompaction(agent: Agent): boolean {
	if (agent.past && listRecorded(agent).length > 0) return true;
	return agent.mayCompact && !agent.recordedReply && agent.conversation.estimate > findRoom(agent);
}

/**
 * Replaces the older part of a conversation by a summary, which an upkeep agent writes from the cache. Those that the
 * journal holds are applied as they were, whatever the limits are now. Says whether anything changed.
 */
export async function compact(agent: Agent): Promise<boolean> {
	let hasChanged = false;
	for (const past of listRecorded(agent))
		hasChanged = (await summarise(agent, past.spawned.compacts ?? 0, past)) || hasChanged;
	while (needsCompaction(agent) && !agent.stop.reason) {
		const room = findRoom(agent);
		const cut = agent.conversation.findCut(room, room / 10);
		if (cut === 0) break;
		hasChanged = (await summarise(agent, cut, undefined)) || hasChanged;
	}
	return hasChanged;
}

/** After the provider has refused the prompt as too long, which also teaches the window of a model that is not listed. */
export async function compactAfterRefusal(agent: Agent): Promise<boolean> {
	const { model } = agent.profile;
	model.refusedTokens = Math.min(model.refusedTokens, agent.conversation.estimate);
	return needsCompaction(agent) && compact(agent);
}

/** The largest prompt that leaves room for a reply, and for the error of an estimate. */
function findRoom({ profile: { limits, model }, conversation }: Agent): number {
	const isSmall = conversation.estimate < LEAST_WINDOW && model.refusedTokens === Infinity;
	const window = Math.min(limits.maxContextTokens ?? (isSmall ? Infinity : model.window), model.refusedTokens);
	return window * 0.9 - Math.min(limits.maxOutputTokens, window / 4);
}

function listRecorded({ past, replies }: Agent): PastAgent[] {
	const isDue = ({ spawned, afterReplies, isApplied }: PastAgent): boolean =>
		spawned.origin === "upkeep" && afterReplies === replies && !isApplied;
	return past?.children.filter(isDue) ?? [];
}

async function summarise(agent: Agent, cut: number, past: PastAgent | undefined): Promise<boolean> {
	const { run, conversation } = agent;
	const writer = new Agent(agent, toUpkeep(agent.profile), past);
	if (past) past.isApplied = true;
	let outcome = writer.recordedOutcome;
	if (!outcome) {
		writer.announce({ tool_call_id: null, goal: "Summarise the conversation", origin: "upkeep", compacts: cut });
		writer.conversation = conversation.fork(writer.profile, cut);
		const written = await writer.work({ goal: GOAL });
		outcome = written.isAnswer ? { status: "completed", text: written.text } : written;
		writer.finish(outcome);
	}
	if (outcome.status === "completed") conversation.compact(cut, outcome.text);
	else {
		agent.mayCompact = false;
		if (!agent.stop.reason)
			run.warn(agent.id, "compaction-failed", `A conversation could not be compacted. ${outcome.error}`);
	}
	return outcome.status === "completed";
}

function toUpkeep(profile: Profile): Profile {
	return {
		...profile,
		type: "compaction",
		depth: profile.depth + 1,
		context: undefined,
		limits: { ...profile.limits, maxTurns: TURNS },
		ownLimits: { maxTurns: TURNS },
		toolNames: [],
		delegates: false,
		isFork: true,
		isUpkeep: true,
	};
}
