import { foldEvents, type Ledger, type LedgerAgent, ledgerOfTree, type RunEvent } from "@fanmeter/events";
import type { Digest } from "../digest/digest.js";
import type { Fact } from "../facts/fact.js";
import type { Row } from "../lines/json.js";
import { type Linked, linkSessions } from "../link/link-sessions.js";
import { sessionEvents } from "../run/session-events.js";
import { gather, type Input, type Reader, type Source } from "./gather.js";
import { digestBytes, digestFile, type Outcome } from "./read-file.js";
import { type ScanOptions, skimFiles } from "./skim-files.js";
import type { Warning } from "./warnings.js";

export interface History {
	ledger: Ledger;
	/** The real path of every file that was read. `forked` marks one that holds rows copied from another session. */
	files: { path: string; forked: boolean }[];
	/** The rows of any cost logs, unchecked, for `@fanmeter/metering` to read. */
	logRows: { path: string; line: number; row: Row }[];
	warnings: Warning[];
}

export interface Run {
	events: RunEvent[];
	/** This run's part of the ledger. */
	agents: LedgerAgent[];
}

/** The ledger of any number of transcripts, streams and event files. It builds no events, and is made for gigabytes. */
export async function scanHistory(inputs: Input[], options: ScanOptions = {}): Promise<History> {
	const reader: Reader = { files: (files) => skimFiles(files, options), bytes: (source) => digestBytes(source, null) };
	return (await read(inputs, reader)).history;
}

/** The same ledger, and the events of each session or run. Every line is parsed, and all of it is held in memory. */
export async function readRuns(inputs: Input[]): Promise<History & { runs: Run[] }> {
	const factsOf = new Map<Digest | undefined, Fact[]>();
	const keep = (outcome: Outcome, facts: Fact[]): Outcome => {
		factsOf.set(outcome.digest, facts);
		return outcome;
	};
	const { history, linked, sources, eventRuns } = await read(inputs, {
		files: async (files) => files.map(({ path }, _, __, facts: Fact[] = []) => keep(digestFile(path, facts), facts)),
		bytes: async (source, facts: Fact[] = []) => keep(await digestBytes(source, facts), facts),
	});
	const bySession = new Map<string, Fact[][]>();
	for (const { digest } of sources) {
		for (const { id } of digest.sessions) {
			const facts = factsOf.get(digest)?.filter(({ place }) => place.session === id) ?? [];
			bySession.set(id, [...(bySession.get(id) ?? []), facts]);
		}
	}
	const runs = linked.sessions.map((one): Run => {
		const statements = linked.ledger.statements.filter(({ session }) => session === one.session);
		const events = sessionEvents(one, bySession.get(one.session.id) ?? [], linked.records, statements);
		return { events, agents: [...new Set(one.agents.values())] };
	});
	return { ...history, runs: [...runs, ...eventRuns] };
}

async function read(
	inputs: Input[],
	reader: Reader,
): Promise<{ history: History; linked: Linked; sources: Source[]; eventRuns: Run[] }> {
	const { sources, warnings } = await gather(inputs, reader);
	const linked = linkSessions(sources.map(({ digest }) => digest));
	const ledgers = [linked.ledger];
	const eventRuns: Run[] = [];
	if (sources.some(({ digest }) => digest.events.length > 0)) {
		// Loading the schema takes longer than reading a small transcript does.
		const { readEventFiles } = await import("./event-files.js");
		const known = new Set(linked.sessions.map(({ session }) => session.id));
		for (const events of readEventFiles(sources, warnings)) {
			const tree = foldEvents(events);
			if (tree.source === "claude-code" && known.has(tree.session_id ?? "")) continue;
			const ledger = ledgerOfTree({ ...tree, run_id: events[0]?.run_id ?? null });
			ledgers.push(ledger);
			eventRuns.push({ events, agents: ledger.agents });
		}
	}
	const history = {
		ledger: {
			agents: ledgers.flatMap(({ agents }) => agents),
			statements: ledgers.flatMap(({ statements }) => statements),
		},
		files: sources.map(({ path, digest }) => ({ path, forked: digest.forked })),
		logRows: sources.flatMap(({ path, digest }) => digest.logRows.map((row) => ({ path, ...row }))),
		warnings,
	};
	return { history, linked, sources, eventRuns };
}
