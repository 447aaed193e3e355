import { traceRun } from "@fanmeter/analysis";
import { forEachRun, type HistoryOptions } from "@fanmeter/analysis/node";
import { createPricer } from "@fanmeter/metering";
import type { Input } from "@fanmeter/stream-parser/node";
import type { SessionAnswer } from "@fanmeter/viewer/app";
import { judgeRuns, type TracedRun } from "./judge.js";
import { type Location, locateSession, stampFiles } from "./locate.js";
import { shareCalls } from "./share-calls.js";

const MOST_KEPT = 3;

interface Session {
	answer: Omit<SessionAnswer, "live">;
	location: Location;
	/** Taken before the read, so that a write during it is not missed. */
	stamp: string;
}

/** Reads a session whole, and again only once it has changed. Gives null if the inputs hold no transcript of it. */
export function createSessionReader(inputs: Input[], options: HistoryOptions): (id: string) => Promise<Session | null> {
	const pricer = createPricer(options);
	const kept = new Map<string, Session>();

	async function read(id: string, last: Session | undefined): Promise<Session | null> {
		const location = await locateSession(id, { inputs, options }, last?.location);
		const stamp = stampFiles(location);
		if (stamp === last?.stamp) return { ...last, location };
		const runs: TracedRun[] = [];
		const { billWarnings, warnings } = await forEachRun(location.inputs, { ...options, sessions: [id] }, (run) => {
			runs.push({ trace: traceRun(run.tree, run.priced), priced: run.priced });
		});
		if (runs.length === 0) return null;
		const answer = judgeRuns(runs, pricer);
		answer.trace.warnings.unshift(...billWarnings, ...warnings);
		return { answer, location, stamp };
	}

	return shareCalls(async (id: string) => {
		const last = kept.get(id);
		kept.delete(id);
		const session = await read(id, last).catch((error: { code?: string }) => {
			if (error.code === "no_session") return null;
			throw error;
		});
		if (!session) return null;
		kept.set(id, session);
		for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
		return session;
	});
}
