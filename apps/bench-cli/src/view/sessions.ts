import { type HistoryOptions, type PricedRun, watchSession } from "@fanmeter/analysis/node";
import type { RunTree } from "@fanmeter/events";
import { createPricer } from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import { SessionAnswers } from "./session-answer.js";
import { shareCalls } from "./share-calls.js";

const MOST_KEPT = 3;

interface Watched {
	read: ReturnType<typeof watchSession>;
	answers?: SessionAnswers;
}

/** Follows the sessions that were last asked for. Gives null if the inputs hold no requests of one. */
export function createSessionReader(
	inputs: Input[],
	options: HistoryOptions,
): (id: string) => Promise<SessionAnswers | null> {
	const pricer = createPricer(options);
	const kept = new Map<string, Watched>();
	return shareCalls(async (id: string) => {
		const watched = kept.get(id) ?? { read: watchSession(id, inputs, options) };
		kept.delete(id);
		const reading = await watched.read().catch((error: { code?: string }) => {
			if (error.code === "no_session") return null;
			throw error;
		});
		if (!reading?.runs.length) return null;
		if (watched.answers?.reading !== reading) watched.answers = new SessionAnswers(reading, pricer);
		kept.set(id, watched);
		for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
		return watched.answers;
	});
}

/** Reads a run with one agent's text. It keeps the last alone, since a main thread's text may be very large. */
export function createTextReader(): (run: PricedRun, agentId: string) => Promise<RunTree | null> {
	let last: { run: PricedRun; agentId: string; tree: Promise<RunTree | null> } | undefined;
	return (run, agentId) => {
		if (last?.run !== run || last.agentId !== agentId) last = { run, agentId, tree: run.readAgent(agentId) };
		return last.tree;
	};
}
