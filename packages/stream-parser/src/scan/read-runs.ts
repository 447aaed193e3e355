import type { Ledger } from "@fanmeter/events";
import type { Digest } from "../digest/digest.js";
import type { Fact } from "../facts/fact.js";
import { checkNesting } from "../limits.js";
import { linkSessions } from "../link/link-sessions.js";
import { sessionEvents } from "../run/session-events.js";
import { gather, type Input } from "./gather.js";
import { eventRunsOf, type History, historyOf, type Run } from "./history.js";
import { digestBytes, digestFile } from "./read-file.js";

/**
 * The events of each session or run, and one ledger of them all, of which each run's own is a part.
 * Every line is parsed, and all of it is held in memory.
 */
export async function readRuns(inputs: Input[]): Promise<History & { runs: Run[]; ledger: Ledger }> {
	const factsOf = new Map<string, Fact[]>();
	const keepFacts = (path: string): Fact[] => factsOf.set(path, []).get(path) as Fact[];
	const { sources, warnings } = await gather(inputs, {
		files: async (files) => files.map(({ path }) => digestFile(path, keepFacts(path))),
		bytes: (source) => digestBytes(source, keepFacts(source.name)),
	});
	const bySession = new Map<string, Fact[][]>();
	for (const { path, outline } of sources) {
		for (const id of outline.sessions) {
			const facts = factsOf.get(path)?.filter(({ place }) => place.session === id) ?? [];
			bySession.set(id, [...(bySession.get(id) ?? []), facts]);
		}
	}
	const linked = linkSessions(sources.map(({ digest }) => digest as Digest));
	const sessions = linked.sessions.map((one): Run => {
		const statements = linked.ledger.statements.filter(({ session }) => session === one.session);
		const events = sessionEvents(one, bySession.get(one.session.id) ?? [], linked.records, statements);
		return { events, ledger: { agents: [...new Set(one.agents.values())], statements } };
	});
	const runs = [...sessions, ...(await eventRunsOf(sources, warnings))];
	for (const event of runs.flatMap(({ events }) => events)) {
		if (event.type === "tool.called") checkNesting(event.tool_call_id, event.input);
	}
	const ledger = {
		agents: runs.flatMap((run) => run.ledger.agents),
		statements: runs.flatMap((run) => run.ledger.statements),
	};
	return { ...historyOf(sources, warnings), runs, ledger };
}
