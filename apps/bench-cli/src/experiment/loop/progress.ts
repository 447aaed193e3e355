import { formatSeconds, formatUsd } from "@fanmeter/metering/figures";
import { runFailures } from "../../corpus/controls.js";
import type { Run } from "../../corpus/schema.js";
import { printNotice } from "../../output/text.js";
import type { ArmPlan } from "../setup/experiment.js";
import { roundsLeft } from "./schedule.js";
import type { OwnCorpus } from "./store.js";

/** Prints a line for a run once `running` has filled it in. On a terminal, a clock ticks there until then. */
export async function showRun(corpus: OwnCorpus, run: Run, arm: ArmPlan, running: Promise<void>): Promise<void> {
	const { design, runs } = corpus;
	const done = runs.filter(({ orphaned }) => !orphaned).length + run.order_in_round + 1;
	const left = roundsLeft(design, runs).length * design.arms.length - run.order_in_round - 1;
	const open = design.rounds === "auto" && !design.crossover;
	const size = run.unit_size ? ` of ${run.unit_size} ${design.crossover?.variable === "unit_kb" ? "KB" : "s"}` : "";
	const label = `[${done}/${done + left}${open ? "+" : ""}] ${run.n} unit${run.n > 1 ? "s" : ""}${size}, round ${run.round + 1}, ${run.arm}:`;

	await withClock(label, running);
	const walls = runs.flatMap(({ wall, status }) => (wall === null || status === "interrupted" ? [] : [wall]));
	const secondsLeft = (walls.reduce((sum, wall) => sum + wall, 0) / walls.length) * left;
	const bound = design.crossover ? "up to" : open ? "at least" : "about";
	printNotice(
		`${label} ${describe(run, arm)}${secondsLeft > 0 ? ` (${bound} ${formatSeconds(secondsLeft)} left)` : ""}`,
	);
}

function describe(run: Run, arm: ArmPlan): string {
	const failures = runFailures(run, { ...arm }).map(({ control, detail }) => `FAILED ${control}: ${detail}`);
	const verdict = run.status === "interrupted" ? run.error : failures.join("; ") || "controls passed";
	return [formatSeconds(run.wall ?? 0), run.cost !== null && formatUsd(run.cost), verdict].filter(Boolean).join(", ");
}

async function withClock(label: string, running: Promise<void>): Promise<void> {
	const { stderr } = process;
	if (!stderr.isTTY) return running;
	const start = performance.now();
	const draw = (text: string): void => {
		stderr.cursorTo(0);
		stderr.write(text.slice(0, (stderr.columns || 80) - 1));
		stderr.clearLine(1);
	};
	const tick = (): void => draw(`${label} running, ${Math.round((performance.now() - start) / 1000)} s`);
	const timer = setInterval(tick, 1000);
	tick();
	await running.finally(() => {
		clearInterval(timer);
		draw("");
	});
}
