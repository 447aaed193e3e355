import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { roundsLeft } from "../compare/schedule.js";
import { runFailures } from "../corpus/controls.js";
import type { Arm } from "../corpus/schema.js";
import type { ArmPlan, RoundPlan } from "../setup/experiment.js";
import { type Bench, driverFor, isOutOfMoney, openRun, saveProgress } from "./bench.js";
import { findBreakdown, reopenBrokenRounds } from "./breakdown.js";
import { observeRun } from "./observe.js";
import { type OpenRun, performRun, type Template } from "./one-run.js";
import type { Position } from "./progress.js";
import { billSpend } from "./record.js";
import { spentUsd } from "./spend.js";
import { warmUp } from "./warm-up.js";

export type Ending = "done" | "out-of-money" | "broken" | "stopped";

/** Past this many in a row, it is no lid that keeps closing, and each try costs money. */
const MOST_SUSPENSIONS = 5;

/** Runs until the schedule is done, or the money. Ctrl-C ends it by throwing, with the corpus saved. */
export async function runRounds(bench: Bench): Promise<Ending> {
	const { corpus } = bench;
	await billKilledRuns(bench);
	reopenBrokenRounds(corpus);
	const earlier = corpus.runs.length;
	let warm = false;
	for (let suspensions = 0; suspensions < MOST_SUSPENSIONS; ) {
		const [plan] = roundsLeft(corpus.design, corpus.runs);
		if (!plan) return "done";
		const dead = findBreakdown(corpus.runs.slice(earlier), [...bench.drivers.keys()]);
		if (dead) {
			corpus.halted = { arm: dead.arm, error: dead.error ?? "" };
			await saveProgress(bench);
			return "broken";
		}
		if (!canAffordRound(bench, plan)) return "out-of-money";

		const folder = await mkdtemp(join(bench.scratch, "round-"));
		const template = { folder, work: await bench.experiment.workload.prepare(folder, plan) };
		if (!warm && !(await warmUp(bench, plan, template))) return "out-of-money";
		const cutBy = await runRound(bench, plan, template);
		await rm(folder, { recursive: true, force: true });
		if (cutBy === "cap") return "out-of-money";
		// The cache expires while the machine sleeps.
		warm = cutBy === undefined;
		suspensions = warm ? 0 : suspensions + 1;
	}
	return "stopped";
}

/**
 * Each run is saved as an orphan until its round is whole, so the corpus on disk is true at whatever moment we die.
 * Gives what cut the round short, if anything did.
 */
async function runRound(bench: Bench, plan: RoundPlan, template: Template): Promise<OpenRun["interrupted_by"]> {
	const { arms } = bench.experiment;
	const first = (plan.round + (bench.corpus.design.tasks?.indexOf(plan.task ?? "") ?? 0)) % arms.length;
	const runs: OpenRun[] = [];
	for (const arm of [...arms.slice(first), ...arms.slice(0, first)]) {
		if (isOutOfMoney(bench)) return "cap";
		const run = await runArm(bench, plan, { arm, order: runs.length }, template);
		if (run.interrupted_by) return run.interrupted_by;
		runs.push(run);
	}
	for (const run of runs) delete run.orphaned;
	await saveProgress(bench);
	return undefined;
}

async function runArm(
	bench: Bench,
	plan: RoundPlan,
	{ arm, order }: { arm: ArmPlan; order: number },
	template: Template,
): Promise<OpenRun> {
	const { corpus, signal } = bench;
	signal.throwIfAborted();
	const number = String(corpus.runs.length + 1).padStart(3, "0");
	const raw = `raw/${number}-${plan.task ?? `n${plan.n}`}-r${plan.round}-${arm.name}.jsonl`;
	const run: OpenRun = { ...openRun(plan, arm, order), orphaned: true, raw };
	corpus.runs.push(run);
	await saveProgress(bench);
	const position = locate(bench, order);
	bench.report({ type: "run.started", run, position });
	try {
		await performRun(bench, run, arm, template);
		// An agent that hangs or gives up has not solved its task. Leaving it out would favour an arm that fails.
		if (corpus.design.scored && run.status !== "ok" && run.status !== "interrupted") run.score = 0;
		if (typeof run.score === "number" && run.out_of_bounds?.length) run.score = 0;
	} finally {
		await saveProgress(bench);
	}
	const failures = runFailures(run, corpus.design.arms.find(({ name }) => name === arm.name) as Arm);
	bench.report({ type: "run.finished", run, position, failures });
	signal.throwIfAborted();
	return run;
}

function locate({ corpus: { design, runs } }: Bench, order: number): Position {
	return {
		number: runs.filter(({ orphaned }) => !orphaned).length + order + 1,
		left: roundsLeft(design, runs).length * design.arms.length - order - 1,
		leftIs: design.crossover ? "at-most" : design.rounds === "auto" ? "at-least" : "exact",
	};
}

/** Half a round compares nothing, so a round starts only if the last one like it would still fit under the cap. */
function canAffordRound({ corpus, maxUsd = Infinity }: Bench, { n }: RoundPlan): boolean {
	const lastRound = corpus.runs.filter((run) => run.n === n && !run.orphaned).slice(-corpus.design.arms.length);
	return spentUsd(corpus) + spentUsd({ runs: lastRound }) <= maxUsd;
}

/** After kill -9, the run that was in flight has only its raw stream to say what it spent. */
async function billKilledRuns(bench: Bench): Promise<void> {
	for (const run of [...bench.corpus.runs, ...(bench.corpus.warmups ?? [])]) {
		if (run.wall !== null || !run.raw || !existsSync(join(bench.folder, run.raw))) continue;
		const { trees } = await observeRun(driverFor(bench, run.arm), join(bench.folder, run.raw));
		Object.assign(run, billSpend(trees, bench.pricer));
	}
}
