import { Agent } from "./agents/agent.js";
import { type Outcome, work } from "./agents/loop.js";
import { closeLostRequests } from "./resume/close.js";
import { ROOT_ID, RunState } from "./run/run-state.js";
import { knownOrNull } from "./run/tally.js";
import type { Run, RunOptions, RunResult } from "./setup/options.js";
import { settle } from "./setup/settings.js";

/** How long a stopped run waits for its journal, so that an append which hangs cannot outlast a stop. */
const JOURNAL_GRACE_MS = 10_000;

/** Starts an agent that may delegate. Throws a `SetupError` for options that cannot work, and never after that. */
export function runAgent(options: RunOptions): Run {
	const run = new RunState(settle(options));
	const { iterable = true } = options;
	if (!iterable) run.log.reader.end();
	return {
		result: conduct(run),
		suspend: () => run.log.fail(new Error("the run was suspended.")),
		[Symbol.asyncIterator]: () => {
			if (!iterable) throw new TypeError("This run keeps no events, because it was started with iterable: false.");
			return run.log.reader;
		},
	};
}

async function conduct(run: RunState): Promise<RunResult> {
	const { finished } = run.past;
	if (finished) {
		run.log.reader.end();
		const status = finished.status === "unknown" ? "failed" : finished.status;
		return resultOf(run, { status, text: finished.reply, error: finished.error });
	}
	const unwatch = watch(run);
	begin(run);
	const { status, text, error } = await runRoot(run);
	run.emit(ROOT_ID, { type: "run.finished", status, reply: text, ...(error && { error }) });
	await run.log.stored();
	unwatch();
	run.log.reader.end();
	return resultOf(run, { status, text, error });
}

/** Ties the caller's signal and the deadline to the run's stop. Gives a function that lets go of them. */
function watch({ settings: { signal, limits }, stop, deadline, log }: RunState): () => void {
	const cancel = (): void => stop.trigger({ status: "cancelled", error: "The run was cancelled." });
	const expire = (): void =>
		stop.trigger({ status: "limit", error: `The run reached its limit of ${limits.maxSeconds} s (maxSeconds).` });
	const left = deadline - performance.now();
	const timers = [setTimeout(expire, Math.max(0, left))];
	const giveUp = (): void => log.fail(new Error("an append was still pending long after the run stopped."));
	const forget = stop.listen(() => timers.push(setTimeout(giveUp, JOURNAL_GRACE_MS)));
	signal?.addEventListener("abort", cancel);
	if (signal?.aborted) cancel();
	if (left <= 0) expire();
	return () => {
		forget();
		timers.forEach(clearTimeout);
		signal?.removeEventListener("abort", cancel);
	};
}

function begin(run: RunState): void {
	const { model, prompt, history, limits, sessionId, simulated = false } = run.settings;
	if (run.past.started) {
		const message = `The run was resumed from its journal, after event ${run.tally.seq}.`;
		run.warn(ROOT_ID, "resumed", message);
		closeLostRequests(run);
		return;
	}
	run.emit(ROOT_ID, {
		type: "run.started",
		schema_version: 1,
		source: "engine",
		model: model.modelId,
		prompt,
		simulated,
		...(history?.length && { history: history.map(({ role, text }) => ({ role, text })) }),
		...(sessionId !== undefined && { session_id: sessionId }),
		limits: { ...limits },
	});
}

async function runRoot(run: RunState): Promise<Outcome> {
	const { prompt: goal, history = [] } = run.settings;
	const root = new Agent(run, run.profiles.root, undefined, run.past.agents.get(ROOT_ID));
	if (root.recordedOutcome) return root.recordedOutcome;
	root.announce({ tool_call_id: null, goal });
	for (const id of run.profiles.unpricedModels) {
		run.warn(ROOT_ID, "unpriced-model", `"${id}" has no known price, so only maxTokens bounds its calls.`);
	}
	root.conversation.addHistory(history);
	const outcome = withShortfall(run, await work(root, { goal }));
	root.finish(outcome);
	return outcome;
}

/** An answer from work that the budget cut short must not pass for a whole one. */
function withShortfall({ tally }: RunState, outcome: Outcome): Outcome {
	const shortfall = tally.warnings.find(({ code }) => code === "budget-reached");
	return shortfall && outcome.status === "completed"
		? { ...outcome, status: "limit", error: shortfall.message }
		: outcome;
}

function resultOf({ id, tally, log }: RunState, { status, text, error }: Outcome): RunResult {
	const { usage, exact, warnings } = tally;
	const result = { runId: id, status, reply: text, costUsd: knownOrNull(tally.costUsd), usage, exact, warnings };
	if (!log.failure) return error ? { ...result, error } : result;
	return { ...result, status: "failed", error: log.failure.message, journalError: log.failure.cause };
}
