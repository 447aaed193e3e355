import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { foldEvents } from "@fanmeter/events";
import { runFailures } from "../corpus/controls.js";
import type { ArmPlan, RoundPlan } from "../setup/experiment.js";
import { type Bench, spentUsd } from "./bench.js";
import { type OpenRun, performRun, readEvents, type Template } from "./one-run.js";
import type { Position } from "./progress.js";
import { BUDGET_ERROR, billSpend } from "./record.js";
import { roundsLeft } from "./schedule.js";
import { saveCorpus } from "./store.js";

export type Ending = "done" | "out-of-money" | "stopped";

/** Runs until the schedule is done, or the money. Ctrl-C ends it by throwing, with the corpus saved. */
export async function runRounds(bench: Bench): Promise<Ending> {
	const { corpus } = bench;
	await billKilledRuns(bench);
	for (;;) {
		const [plan] = roundsLeft(corpus.design, corpus.runs);
		if (!plan) return "done";
		if (!canAffordRound(bench, plan) || !(await runRound(bench, plan))) return "out-of-money";
	}
}

/** Each run is saved as an orphan until its round is whole, so the corpus on disk is true at whatever moment we die. */
async function runRound(bench: Bench, plan: RoundPlan): Promise<boolean> {
	const { arms, workload } = bench.experiment;
	const folder = await mkdtemp(join(bench.scratch, "round-"));
	const template = { folder, work: await workload.prepare(folder, plan, bench) };
	const first = plan.round % arms.length;
	const runs: OpenRun[] = [];
	for (const arm of [...arms.slice(first), ...arms.slice(0, first)]) {
		if (spentUsd(bench.corpus) >= (bench.maxUsd ?? Infinity)) return false;
		const run = await runArm(bench, { ...plan, order: runs.length }, arm, template);
		if (run.error === BUDGET_ERROR) return false;
		runs.push(run);
	}
	for (const run of runs) delete run.orphaned;
	await saveCorpus(bench.folder, bench.corpus);
	await rm(folder, { recursive: true, force: true });
	return true;
}

async function runArm(
	bench: Bench,
	{ n, round, size, order }: RoundPlan & { order: number },
	arm: ArmPlan,
	template: Template,
): Promise<OpenRun> {
	const { corpus, folder, signal } = bench;
	signal.throwIfAborted();
	const run: OpenRun = {
		arm: arm.name,
		n,
		round,
		order_in_round: order,
		unit_size: size,
		status: "interrupted",
		error: "fanmeter was stopped while it ran",
		orphaned: true,
		wall: null,
		context: null,
		cost: null,
		started_at: new Date().toISOString(),
		raw: `raw/${String(corpus.runs.length + 1).padStart(3, "0")}-n${n}-r${round}-${arm.name}.jsonl`,
	};
	corpus.runs.push(run);
	await saveCorpus(folder, corpus);
	await mkdir(join(folder, "raw"), { recursive: true });
	const position = locate(bench, order);
	bench.report({ type: "run.started", run, position });
	try {
		await performRun(bench, run, arm, template);
		bench.report({ type: "run.finished", run, position, failures: runFailures(run, { ...arm }) });
	} finally {
		await saveCorpus(folder, corpus);
	}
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
	return spentUsd(corpus) + spentUsd({ ...corpus, runs: lastRound }) <= maxUsd;
}

/** After kill -9, the run that was in flight has only its raw stream to say what it spent. */
async function billKilledRuns(bench: Bench): Promise<void> {
	for (const run of bench.corpus.runs) {
		if (run.wall !== null || !run.raw || !existsSync(join(bench.folder, run.raw))) continue;
		Object.assign(run, billSpend(foldEvents(await readEvents(bench, run.raw)), bench.pricer));
	}
}
