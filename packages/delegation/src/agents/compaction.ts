import type { PastAgent } from "../resume/past.js";
import type { Profile } from "../setup/profile.js";
import { Agent } from "./agent.js";
import type { Cut } from "./conversation.js";
import type { Outcome } from "./job.js";

const GOAL =
	"[fanmeter] This conversation is about to be replaced by a summary, from which you will go on. Write that summary now, and call no tools. " +
	"Keep what was asked, what is decided and done, the facts, names and figures that are still needed, and what is left to do.";
/** One to write the summary, and one for a model that calls a tool first. */
const TURNS = 2;
/** No model's window is smaller, and looking one up is slow. */
const LEAST_WINDOW = 2048;
/** A prompt this small that is refused is not refused for its conversation. */
const LEAST_PROMPT = 512;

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
	/** Halves with each summary whose own prompt is refused. A refusal costs nothing. */
	let ceiling = Infinity;
	const write = async (cut: Cut, past?: PastAgent): Promise<void> => {
		const { outcome, promptTokens } = await summarise(agent, cut, Math.min(findRoom(agent), ceiling), past);
		if (outcome.status === "completed") {
			agent.conversation.compact(cut.at, outcome.text);
			hasChanged = true;
		} else if (outcome.code === "context_window" && Math.min(ceiling, promptTokens) > LEAST_PROMPT) {
			ceiling = Math.min(ceiling, promptTokens) / 2;
		} else giveUp(agent, outcome);
	};
	for (const past of listRecorded(agent)) await write({ at: past.spawned.compacts ?? 0, keeps: 0, fits: true }, past);
	while (needsCompaction(agent) && !agent.stop.reason) {
		const room = findRoom(agent);
		const cut = agent.conversation.findCut({ room, ceiling, leastGain: Math.min(room, ceiling) / 10 });
		if (!cut) break;
		await write(cut);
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
export function findRoom({ profile: { limits, model }, conversation }: Agent): number {
	const isSmall = conversation.estimate < LEAST_WINDOW && model.refusedTokens === Infinity;
	const window = Math.min(limits.maxContextTokens ?? (isSmall ? Infinity : model.window), model.refusedTokens);
	return window * 0.9 - Math.min(limits.maxOutputTokens, window / 4);
}

function listRecorded({ past, replies }: Agent): PastAgent[] {
	const isDue = ({ spawned, afterReplies, isApplied }: PastAgent): boolean =>
		spawned.origin === "upkeep" && afterReplies === replies && !isApplied;
	return past?.children.filter(isDue) ?? [];
}

async function summarise(
	agent: Agent,
	cut: Cut,
	room: number,
	past: PastAgent | undefined,
): Promise<{ outcome: Outcome; promptTokens: number }> {
	const writer = new Agent(agent, toUpkeep(agent.profile), past);
	if (past) past.isApplied = true;
	writer.conversation = agent.conversation.fork(writer.profile, cut.at);
	if (!cut.fits) {
		writer.conversation.shorten(room);
		agent.run.warn(agent.id, "compaction-cut", "A turn was too long to be read whole, so its summary is of its start.");
	}
	const promptTokens = writer.conversation.estimate;
	if (writer.recordedOutcome) return { outcome: writer.recordedOutcome, promptTokens };
	const { at: compacts, keeps } = cut;
	writer.announce({ tool_call_id: null, goal: "Summarise the conversation", origin: "upkeep", compacts, keeps });
	const written = await writer.work({ goal: GOAL });
	const outcome: Outcome = written.isAnswer ? { status: "completed", text: written.text } : written;
	writer.finish(outcome);
	return { outcome, promptTokens };
}

function giveUp(agent: Agent, { error }: Outcome): void {
	agent.mayCompact = false;
	if (agent.stop.reason) return;
	agent.run.warn(agent.id, "compaction-failed", `A conversation could not be compacted. ${error}`);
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
