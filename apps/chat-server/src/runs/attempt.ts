import { SetupError } from "@fanmeter/delegation";
import type { RunEvent } from "@fanmeter/events";
import type { Agent } from "../agent/agent.js";
import type { Config } from "../settings/config.js";
import type { Queries } from "../store/database.js";
import { briefOf } from "../store/messages.js";
import { readJournal } from "../store/read-events.js";
import type { RunRow } from "../store/tables.js";
import { FencedError, Journal, type JournalParts } from "./journal.js";

export interface AttemptParts extends JournalParts {
	db: Queries;
	agent: Agent;
	config: Config;
}

export interface AttemptSignals {
	/** Ends the run as cancelled. */
	cancel: AbortSignal;
	/** Stops work and leaves the run unfinished, for another worker. */
	suspend: AbortSignal;
}

/** Works on a claimed run from where its journal ends. Gives the status it finished with, or "running" if it did not. */
export async function attempt(run: RunRow, signals: AttemptSignals, parts: AttemptParts): Promise<RunRow["status"]> {
	const { max_crashes, max_history_chars } = parts.config.server;
	const failure = reasonToGiveUp(run, parts);
	// Even winding it up has failed, so its journal itself may be what kills workers.
	if (failure && run.attempts > max_crashes + 1) return abandon(run, failure, parts);

	const brief = await briefOf(parts.db, run, max_history_chars);
	const resumeFrom: RunEvent[] = [];
	for await (const page of readJournal(parts.db, run)) resumeFrom.push(...page.map(({ data }) => JSON.parse(data)));
	if (signals.suspend.aborted) return "running";

	const journal = new Journal(run, resumeFrom, parts);
	const reword = failure ? failedWith(failure) : namingDailyBudget(run, parts.config);
	try {
		const agentRun = parts.agent.run(run, brief, {
			resumeFrom,
			signal: failure || run.cancel_requested ? AbortSignal.abort() : signals.cancel,
			journal: { append: (events) => journal.append(events.map(reword)) },
		});
		signals.suspend.addEventListener("abort", () => agentRun.suspend());
		const { journalError } = await agentRun.result;
		if (signals.suspend.aborted || journalError instanceof FencedError) return "running";
		if (journalError) throw journalError;
		return journal.summary.status;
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
function failedWith(error: string): (event: RunEvent) => RunEvent {
	return (event) => {
		if (!("status" in event) || event.status !== "cancelled") return event;
		return event.type === "run.finished" ? { ...event, status: "failed", error } : { ...event, status: "failed" };
	};
}

/** The engine knows only the run's cap, and not that the end of the day's budget lowered it. */
function namingDailyBudget({ allowance_usd }: RunRow, { limits }: Config): (event: RunEvent) => RunEvent {
	return (event) => {
		if (event.type !== "run.finished" || event.status !== "limit" || allowance_usd >= limits.maxUsd) return event;
		const cause = `Only $${allowance_usd} of your daily budget was left for this run. It resets at midnight UTC.`;
		return { ...event, error: `${event.error} ${cause}` };
	};
}

/** Ends a run without the engine. Agents that were at work stay as the journal last saw them. */
async function abandon(run: RunRow, error: string, parts: AttemptParts): Promise<"failed"> {
	const envelope = { time: Date.now(), run_id: run.id, agent_id: "main" };
	const events: RunEvent[] = [];
	if (run.last_seq === 0) {
		const about = { source: "engine", model: parts.agent.model, prompt: null, simulated: run.simulated === 1 };
		events.push({ type: "run.started", seq: 1, ...envelope, schema_version: 1, ...about });
	}
	const seq = run.last_seq + events.length + 1;
	events.push({ type: "run.finished", seq, ...envelope, status: "failed", reply: "", error });
	await new Journal(run, [], parts).append(events);
	return "failed";
}
