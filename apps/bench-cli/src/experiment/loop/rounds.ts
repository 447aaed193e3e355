import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { foldEvents } from "@fanmeter/events";
import type { ArmPlan, RoundPlan } from "../setup/experiment.js";
import { type Bench, spentUsd } from "./bench.js";
import { type OpenRun, performRun, readEvents, type Template } from "./one-run.js";
import { showRun } from "./progress.js";
import { BUDGET_ERROR, spendOfRun } from "./record.js";
import { roundsLeft } from "./schedule.js";
import { saveCorpus } from "./store.js";

/** Runs until the schedule is done, or the money. Ctrl-C ends it by throwing, with the corpus saved. */
export async function runRounds(bench: Bench): Promise<"done" | "out-of-money"> {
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
	try {
		await showRun(corpus, run, arm, performRun(bench, run, arm, template));
	} finally {
		await saveCorpus(folder, corpus);
	}
	signal.throwIfAborted();
	return run;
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
		Object.assign(run, spendOfRun(foldEvents(await readEvents(bench, run.raw)), bench.pricer));
	}
}
