import { SetupError } from "@fanmeter/delegation";
import type { RunEvent } from "@fanmeter/events";
import type { Agent } from "../agent/agent.js";
import type { Config } from "../settings/config.js";
import { readAnswers } from "../store/approvals.js";
import type { Queries } from "../store/database.js";
import { readBrief } from "../store/history.js";
import { readJournal } from "../store/read-events.js";
import { type RunRow, toJson, toStored } from "../store/tables.js";
import type { Approvals } from "./approvals.js";
import { FencedError, Journal, type JournalParts } from "./journal.js";
import { LimitWords } from "./limit-words.js";

export interface AttemptParts extends JournalParts {
	db: Queries;
	agent: Agent;
	config: Config;
}

export interface AttemptControls {
	/** Ends the run as cancelled. */
	cancel: AbortSignal;
	/** Stops work and leaves the run unfinished, for another worker. */
	suspend: AbortSignal;
	approvals: Approvals;
}

/** The status that the run finished with, or why it did not finish. */
export type Ending = Exclude<RunRow["status"], "queued" | "running"> | "suspended" | "awaiting_approval";

/** Works on a claimed run from where its journal ends. */
export async function attempt(run: RunRow, controls: AttemptControls, parts: AttemptParts): Promise<Ending> {
	const { db, agent, config } = parts;
	const { cancel, suspend, approvals } = controls;
	const failure = reasonToGiveUp(run, parts);
	// Even winding it up has failed, so its journal itself may be what kills workers.
	if (failure && run.attempts > config.server.max_crashes + 1) return abandon(run, failure, parts);

	const brief = await readBrief(db, run, config.server.max_history_chars);
	const resumeFrom: RunEvent[] = [];
	for await (const page of readJournal(db, run)) resumeFrom.push(...page.map(({ data }) => JSON.parse(data)));
	if (resumeFrom.length > 0) approvals.hear(await readAnswers(db, run.id));
	if (suspend.aborted) return "suspended";

	const words = new LimitWords(run, agent.budgetFor(run.user_name), config);
	const journal = new Journal(run, resumeFrom, { pricer: agent.pricer, nameLimit: words.nameLimit }, parts);
	const reword = (event: RunEvent): RunEvent => (failure ? asFailed(event, failure) : words.reword(event));
	const append = (events: RunEvent[]): Promise<void> => {
		if (events.at(-1)?.type === "run.paused") approvals.putOff();
		return journal.append(events.map(reword));
	};
	try {
		const agentRun = agent.run(run, brief, {
			resumeFrom,
			signal: failure || run.cancel_requested ? AbortSignal.abort() : cancel,
			journal: { append },
			approve: approvals.ask,
		});
		suspend.addEventListener("abort", () => agentRun.suspend());
		const { status, code, journalError } = await agentRun.result;
		if (suspend.aborted || journalError instanceof FencedError) return "suspended";
		if (code === "awaiting_approval") return code;
		if (journalError) throw journalError;
		return failure && status === "cancelled" ? "failed" : status;
	} catch (error) {
		if (error instanceof SetupError) return abandon(run, error.message, parts);
		throw error;
	}
}

function reasonToGiveUp(run: RunRow, { config, agent }: AttemptParts): string | undefined {
	const { max_crashes } = config.server;
	if (run.attempts > max_crashes) return `Given up: this run lost its worker ${max_crashes} times.`;
	if (agent.simulated === (run.simulated === 1)) return undefined;
	return "Given up: the server changed between the simulator and a real model during this run.";
}

/** The engine winds a run up as cancelled, but nobody asked for this one to stop. */
function asFailed(event: RunEvent, error: string): RunEvent {
	if (!("status" in event) || event.status !== "cancelled") return event;
	return event.type === "run.finished" ? { ...event, status: "failed", error } : { ...event, status: "failed" };
}

/** Ends a run without the engine or its journal. Its agents and its bill stay as they were last stored. */
async function abandon(run: RunRow, error: string, { agent, commits, feed }: AttemptParts): Promise<"failed"> {
	const envelope = { time: Date.now(), run_id: run.id, agent_id: "main" };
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
