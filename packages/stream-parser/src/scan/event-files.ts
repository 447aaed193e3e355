import { readFileSync, statSync } from "node:fs";
import { type EventOf, foldEvents, type RunEvent, runEventSchema, sessionOfTree } from "@fanmeter/events";
import { isClient } from "../clients.js";
import type { Loss } from "../digest/digest.js";
import type { Outline } from "../digest/outline.js";
import { InputError, MAX_DEPTH } from "../limits.js";
import { eventsOfSpans } from "../otlp/events.js";
import { readSpans } from "../otlp/spans.js";
import { SOURCES } from "../sources/sources.js";
import { describeCall } from "../sources/tool-kind.js";
import type { Run } from "./run.js";
import { type Warning, warnOfLosses, warnTooDeep } from "./warnings.js";

interface EventFile {
	path: string;
	outline: Outline;
}

interface Options {
	isWanted(source: string | undefined): boolean;
	warnings: Warning[];
}

/** About the most that one string can hold. */
const MAX_OTLP_BYTES = 500e6;
const KNOWN_TYPES = new Set<unknown>(runEventSchema.options.map(({ shape }) => shape.type.value));

/** The runs in files of our own events, in groups that can be priced alone. An event that two files hold counts once. */
export function readEventFiles(files: EventFile[], { isWanted, warnings }: Options): Run[][] {
	const own = collectRuns(files, warnings);
	const known = new Set(
		own.flatMap(([first]) => (first?.type === "run.started" ? (first.session_id ?? first.run_id) : [])),
	);
	const traced = readTraces(files, warnings).filter(
		([first]) => !known.has((first?.type === "run.started" && first.session_id) || ""),
	);
	const runs = [...own, ...traced].flatMap((told): Run | [] => {
		const started = told.find((event) => event.type === "run.started");
		if (!isWanted(started?.source)) return [];
		const events = flatten(upgrade(told, started?.source), warnings);
		return { events, session: sessionOfTree({ ...foldEvents(events), run_id: events[0]?.run_id ?? null }) };
	});
	const sharing = new Set(runs.flatMap(listKin));
	const [kin, alone] = [
		runs.filter((run) => sharing.has(run.session.id)),
		runs.filter((run) => !sharing.has(run.session.id)),
	];
	return [...(kin.length > 0 ? [kin] : []), ...alone.map((run) => [run])];
}

/** A trace may lie in several files. */
function readTraces(files: EventFile[], warnings: Warning[]): RunEvent[][] {
	const traced = files.filter(({ outline }) => outline.whole?.format === "otlp");
	const runs = eventsOfSpans(
		traced.flatMap(({ path, outline }) => {
			if (!outline.whole?.piped && statSync(path).size > MAX_OTLP_BYTES)
				throw new InputError("unreadable", `Cannot read ${path}: OTLP is read up to 500 MB a file. Split it by lines.`);
			const { spans, badLines } = readSpans(new TextDecoder().decode(outline.whole?.piped ?? readFileSync(path)));
			if (spans.length === 0 && badLines.length > 0)
				throw new InputError("unreadable", `Cannot read ${path}: it begins as OTLP, and is not whole JSON.`);
			warnings.push(
				...warnOfLosses(
					path,
					badLines.map((line) => ({ line, cause: "it is not JSON" })),
				),
			);
			return spans;
		}),
	);
	if (traced.length > 0 && runs.length === 0) {
		const message = `No span in ${traced[0]?.path} follows OpenTelemetry's GenAI conventions, so nothing in it is metered.`;
		warnings.push({ code: "unrecognised", message });
	}
	return runs;
}

function collectRuns(files: EventFile[], warnings: Warning[]): RunEvent[][] {
	const runs = new Map<string, Map<number, RunEvent>>();
	const earlier: Map<number, RunEvent>[] = [];
	function add(event: RunEvent): void {
		const run = runs.get(event.run_id) ?? new Map();
		// A client's session is numbered anew each time that it is saved, so each saving is a version of its own.
		const isRetold = event.type === "run.started" && isClient(event.source) && run.has(event.seq);
		if (isRetold) earlier.push(run);
		runs.set(event.run_id, (isRetold ? new Map() : run).set(event.seq, event));
	}
	for (const { path, outline } of files) {
		const losses: Loss[] = [];
		for (const { line, row } of outline.own?.events ?? []) {
			if (typeof row.schema_version === "number" && row.schema_version > 1) {
				const message = `${path}:${line} has events of version ${row.schema_version}. Upgrade fanmeter to read them.`;
				throw new InputError("bad_event", message);
			}
			if (!KNOWN_TYPES.has(row.type)) continue;
			const { data: event, error } = runEventSchema.safeParse(row);
			const issue = error?.issues[0];
			if (issue) losses.push({ line, cause: `its ${issue.path.join(".")} is wrong (${issue.message})` });
			if (event) add(event);
		}
		warnings.push(...warnOfLosses(path, losses));
	}
	return [...earlier, ...runs.values()].map((events) => [...events.values()].sort((a, b) => a.seq - b.seq));
}

/** A run whose totals include other sessions' requests, and those sessions. */
function listKin(run: Run): string[] {
	const { events } = run;
	const inherited = events
		.flatMap((event) => (event.type === "run.finished" && event.statements) || [])
		.flatMap((one) => one.inherited ?? []);
	return inherited.length === 0 ? [] : [run.session.id, ...inherited.flatMap(({ session_id }) => session_id ?? [])];
}

/** The first release wrote no call's kind or paths, and no agent's origin. */
function upgrade(events: RunEvent[], sourceName: string | undefined): RunEvent[] {
	const source = SOURCES.find(({ name }) => name === sourceName);
	if (!source) return events;
	return events.map((event) => {
		if (event.type === "tool.called" && event.kind === undefined) {
			const { spawn: _, ...meaning } = describeCall(source.name, event.name, event.input) ?? {};
			return { ...event, ...meaning };
		}
		if (event.type !== "agent.spawned" || event.origin !== undefined || event.tool_call_id !== null) return event;
		return event.depth > 0 && source.isUpkeep?.(event.agent_type) ? { ...event, origin: "upkeep" } : event;
	});
}

/** Hangs the agents that are nested past the limit under the root. */
function flatten(events: RunEvent[], warnings: Warning[]): RunEvent[] {
	const isTooDeep = (event: RunEvent): event is EventOf<"agent.spawned"> =>
		event.type === "agent.spawned" && event.depth > MAX_DEPTH;
	const [first] = events;
	if (!first || !events.some(isTooDeep)) return events;
	warnings.push(warnTooDeep(first.run_id));
	return events.map((event) => (isTooDeep(event) ? { ...event, parent_id: first.agent_id, depth: 1 } : event));
}
