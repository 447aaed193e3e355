import { Agent } from "../agents/agent.js";
import type { Outcome } from "../agents/job.js";
import { work } from "../agents/loop.js";
import { closeLostWork } from "../resume/close.js";
import type { Run, RunSummary } from "../setup/result.js";
import { cancel, steer } from "./control.js";
import { ROOT_ID, type RunState } from "./run-state.js";
import { knownOrNull } from "./tally.js";

/** What the root of a run does, and what that adds to the result. */
export interface Lead<Extra> {
	work(root: Agent): Promise<Outcome>;
	report(root: Agent, outcome: Outcome): Promise<Extra>;
}

/** How long a stopped run waits for its journal, so that an append which hangs cannot outlast a stop. */
const JOURNAL_GRACE_MS = 10_000;

export function launch<Extra>(run: RunState, lead: Lead<Extra>): Run<RunSummary & Extra> {
	const { iterable = true } = run.settings;
	if (!iterable) run.log.reader.end();
	return {
		result: conduct(run, lead),
		continuesReply: run.settings.continuesReply,
		suspend: () => run.log.fail(new Error("the run was suspended."), "suspended"),
		steer: (agentId, text) => steer(run, agentId, text),
		cancel: (agentId) => cancel(run, agentId),
		[Symbol.asyncIterator]: () => {
			if (!iterable) throw new TypeError("This run keeps no events, because it was started with iterable: false.");
			return run.log.reader;
		},
	};
}

async function conduct<Extra>(run: RunState, lead: Lead<Extra>): Promise<RunSummary & Extra> {
	if (run.past.finished) run.log.close();
	const unwatch = watch(run);
	if (!run.past.finished) begin(run);
	const root = new Agent({ run, loop: work }, run.profiles.root, run.past.agents.get(ROOT_ID));
	const outcome = await runRoot(root, lead);
	const extra = await lead.report(root, outcome);
	const { status, text: reply, error, code } = outcome;
	const label = run.settings.simulated ? { simulated: true as const } : {};
	run.emit(ROOT_ID, { type: "run.finished", status, reply, ...(error && { error }), ...(code && { code }), ...label });
	await run.log.stored();
	unwatch();
	run.log.close();
	return { ...summarise(run, outcome), ...extra };
}

/** Ties the caller's signal and the deadline to the run's stop. Gives a function that lets go of them. */
function watch({ settings: { signal, limits }, stop, clock, log, watchdog }: RunState): () => void {
	const abort = (): void => stop.trigger({ status: "cancelled", error: "The run was cancelled." });
	const error = `The run reached its limit of ${limits.maxSeconds} s (maxSeconds).`;
	const giveUp = (): void => log.fail(new Error("an append was still pending long after the run stopped."));
	let grace: NodeJS.Timeout | undefined;
	const forget = stop.listen(() => {
		grace = setTimeout(giveUp, JOURNAL_GRACE_MS);
	});
	signal?.addEventListener("abort", abort);
	if (signal?.aborted) abort();
	const disarm = clock.setAlarm(limits.maxSeconds * 1000, () =>
		stop.trigger({ status: "limit", error, code: "maxSeconds" }),
	);
	return () => {
		forget();
		disarm();
		clearTimeout(grace);
		watchdog.rest();
		signal?.removeEventListener("abort", abort);
	};
}

function begin(run: RunState): void {
	const { model, prompt, history, earlier, turn, limits, sessionId, simulated = false } = run.settings;
	if (run.past.started) {
		run.warn(ROOT_ID, "resumed", `The run was resumed from its journal, after event ${run.tally.seq}.`);
		closeLostWork(run);
		return;
	}
	run.emit(ROOT_ID, {
		type: "run.started",
		schema_version: 1,
		source: "engine",
		model: model.modelId,
		prompt,
		simulated,
		...(history?.length
			? { history: history.map(({ role, text }) => ({ role, text })) }
			: earlier.length > 0 && { messages: earlier }),
		...(turn && { turn: turn.stored }),
		...(sessionId !== undefined && { session_id: sessionId }),
		limits: { ...limits } as Record<string, number>,
	});
}

async function runRoot<Extra>(root: Agent, lead: Lead<Extra>): Promise<Outcome> {
	const { run, recordedOutcome } = root;
	if (recordedOutcome) {
		// Stopped from the start, it goes through its journal and no further. That brings back what the report needs.
		root.ownStop().trigger({ status: "cancelled", error: "The run has finished." });
		const replayed = await lead.work(root);
		const { reply = replayed.text || recordedOutcome.text } = run.past.finished ?? {};
		return { ...recordedOutcome, text: reply, isAnswer: replayed.isAnswer };
	}
	root.announce({ tool_call_id: null, goal: run.settings.prompt });
	for (const { unpriced: why } of run.profiles.unpricedModels) {
		run.warn(ROOT_ID, "unpriced-model", `${why}, so only maxTokens bounds its calls.`);
	}
	const outcome = withShortfall(run, await lead.work(root));
	root.finish(outcome);
	return outcome;
}

/** An answer from work that the budget cut short must not pass for a whole one. */
function withShortfall({ tally }: RunState, outcome: Outcome): Outcome {
	const shortfall = tally.warnings.find(({ code }) => code === "budget-reached");
	if (!shortfall || outcome.status !== "completed") return outcome;
	return { ...outcome, status: "limit", error: shortfall.message, code: shortfall.limit };
}

function summarise({ id, tally, log, pendingApprovals }: RunState, { status, text, error, code }: Outcome): RunSummary {
	const { usage, exact } = tally;
	const warnings = tally.warnings.map(({ code, message }) => ({ code, message }));
	const result = { runId: id, status, reply: text, costUsd: knownOrNull(tally.costUsd), usage, exact, warnings };
	if (!log.failure) return { ...result, ...(error && { error }), ...(code && { code }) };
	const { message, code: why, cause } = log.failure;
	const pending = pendingApprovals.length > 0 && { pendingApprovals };
	return { ...result, status: "failed", error: message, code: why, journalError: cause, ...pending };
}
