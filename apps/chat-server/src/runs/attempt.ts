import { type Run, SetupError } from "@fanmeter/delegation";
import type { EventOf, RunEvent } from "@fanmeter/events";
import type { Agent } from "../agent/agent.js";
import { takeBeforePrompt } from "../agent/retelling.js";
import type { Config } from "../settings/config.js";
import { readAnswers } from "../store/approvals.js";
import { type Brief, readBrief } from "../store/history.js";
import { readJournal } from "../store/read-events.js";
import { fromJson, type RunRow, toJson, toStored } from "../store/tables.js";
import type { Store } from "../store/writes.js";
import { HISTORY_CUT } from "../turn/outcome.js";
import type { Approvals } from "./approvals.js";
import { FencedError, Journal, type JournalParts } from "./journal.js";
import { LimitWords } from "./limit-words.js";

const ROOT_ID = "main";
const AT_OUTPUT_CAP = {
	status: "limit",
	code: "maxOutputTokens",
	error: "The answer was cut at its limit of output tokens.",
} as const;

export interface AttemptParts extends JournalParts {
	store: Store;
	agent: Agent;
	config: Config;
}

export interface AttemptControls {
	/** Ends the run as cancelled. */
	cancel: AbortSignal;
	/** Stops work and leaves the run unfinished, for another worker. */
	suspend: AbortSignal;
	approvals: Approvals;
	onStart(agentRun: Run): void;
}

/** The status that the run finished with, or why it did not finish. */
export type Ending = Exclude<RunRow["status"], "queued" | "running"> | "suspended" | "awaiting_approval";

/** Works on a claimed run from where its journal ends. */
export async function attempt(run: RunRow, controls: AttemptControls, parts: AttemptParts): Promise<Ending> {
	const { store, agent, config } = parts;
	const { db } = store;
	const { cancel, suspend, approvals } = controls;
	const failure = reasonToGiveUp(run, parts);
	// Even winding it up has failed, so its journal itself may be what kills workers.
	if (failure && run.attempts > config.server.max_crashes + 1) return abandon(run, failure, parts);

	const brief = await readBrief(db, run, config.server.max_history_chars);
	const resumeFrom: RunEvent[] = [];
	for await (const page of readJournal(db, run)) resumeFrom.push(...page.map(({ data }) => JSON.parse(data)));
	if (resumeFrom.length > 0) approvals.hear(await readAnswers(db, run.id));
	if (suspend.aborted) return "suspended";

	const words = new LimitWords(run, agent.budgetFor(run.user_name), config, brief);
	const journal = new Journal(run, resumeFrom, { pricer: agent.pricer, nameLimit: words.nameLimit }, parts);
	// A request's own cap ends its run once the root reaches it. The engine would let a cut tool call be tried again.
	const capped = new AbortController();
	const reword = (event: RunEvent): RunEvent => {
		if (failure) return endInstead(event, { status: "failed", error: failure });
		if (brief.maxOutputTokens !== undefined && cutsRootCall(event)) capped.abort();
		return words.reword(capped.signal.aborted ? endInstead(event, AT_OUTPUT_CAP) : event);
	};
	let hasCompacted = resumeFrom.some(compactsRoot);
	const append = (events: RunEvent[]): Promise<void> => {
		if (events.at(-1)?.type === "run.paused") approvals.putOff();
		hasCompacted ||= events.some(compactsRoot);
		return journal.append(events.flatMap((event) => toKeep(reword(event), brief)));
	};
	try {
		const agentRun = agent.run(run, brief, {
			resumeFrom,
			signal: failure || run.cancel_requested ? AbortSignal.abort() : AbortSignal.any([cancel, capped.signal]),
			journal: { append },
			approve: approvals.ask,
		});
		for (const agentId of fromJson(run.stopped_agents) ?? []) agentRun.cancel(agentId);
		controls.onStart(agentRun);
		suspend.addEventListener("abort", () => agentRun.suspend());
		const { status, code, journalError, messages } = await agentRun.result;
		if (suspend.aborted || journalError instanceof FencedError) return "suspended";
		if (code === "awaiting_approval") return code;
		if (journalError) throw journalError;
		const compacted = hasCompacted && takeBeforePrompt(messages, brief.prompt);
		if (compacted) await store.write.storeCompacted(run.id, compacted);
		if (status !== "cancelled") return status;
		return failure ? "failed" : capped.signal.aborted ? "limit" : status;
	} catch (error) {
		if (error instanceof SetupError) return abandon(run, error.message, parts);
		throw error;
	} finally {
		journal.close();
	}
}

const cutsRootCall = (event: RunEvent): boolean =>
	event.type === "request.finished" &&
	event.agent_id === ROOT_ID &&
	event.stop_reason === "length" &&
	event.content.some(({ type }) => type === "tool_call");

const compactsRoot = (event: RunEvent): boolean =>
	event.type === "agent.spawned" && event.origin === "upkeep" && event.parent_id === ROOT_ID;

/** Reasoning is not shown as it streams, and the end of its request holds it whole. */
function toKeep(event: RunEvent, { leftOut }: Brief): RunEvent | RunEvent[] {
	if (event.type === "reasoning.delta") return [];
	if (event.type !== "run.started" || leftOut === undefined) return event;
	const { seq, time, run_id, agent_id } = event;
	return [event, { type: "warning", seq, time, run_id, agent_id, code: HISTORY_CUT, message: leftOut }];
}

function reasonToGiveUp(run: RunRow, { config, agent }: AttemptParts): string | undefined {
	const { max_crashes } = config.server;
	if (run.attempts > max_crashes) return `Given up: this run lost its worker ${max_crashes} times.`;
	if (agent.simulated === (run.simulated === 1)) return undefined;
	return "Given up: the server changed between the simulator and a real model during this run.";
}

/** The engine winds a run up as cancelled, but nobody asked for this one to stop. */
function endInstead(event: RunEvent, end: Pick<EventOf<"run.finished">, "status" | "error" | "code">): RunEvent {
	if (!("status" in event) || event.status !== "cancelled") return event;
	return event.type === "run.finished" ? { ...event, ...end } : { ...event, status: end.status };
}

/** Ends a run without the engine or its journal. Its agents and its bill stay as they were last stored. */
async function abandon(run: RunRow, error: string, { agent, commits, feed }: AttemptParts): Promise<"failed"> {
	const envelope = { time: Date.now(), run_id: run.id, agent_id: ROOT_ID };
	const events: RunEvent[] = [];
	if (run.last_seq === 0) {
		const about = { source: "engine", model: agent.model, prompt: null, simulated: run.simulated === 1 };
		events.push({ type: "run.started", seq: 1, ...envelope, schema_version: 1, ...about });
	}
	const seq = run.last_seq + events.length + 1;
	events.push({ type: "run.finished", seq, ...envelope, status: "failed", reply: "", error });
	const ending = { status: "failed", finished_at: envelope.time, reply: toJson(""), error: toJson(error) } as const;
	const summary = { ...run, ...ending, approvals: null };
	const stored = await commits.store(() => ({ run, events: events.map(toStored), summary }));
	if (stored) feed.publish(run.id, stored.events);
	return "failed";
}
