import { join } from "node:path";
import { CLIENT_LABELS } from "@fanmeter/events";
import type { Corpus, Progress, Run } from "@fanmeter/experiment";
import { isDriven } from "@fanmeter/experiment/options";
import { clientVersions, formatScore } from "@fanmeter/experiment/report";
import { formatSeconds, formatUsd, plural, shorten } from "@fanmeter/metering/figures";
import { printNotice } from "../output/text.js";

type Step<Type> = Extract<Progress, { type: Type }>;

const BOUNDS = { exact: "about", "at-most": "up to", "at-least": "at least" };

/** Prints a line for each run once it has ended. On a terminal, a clock ticks there until then. */
export class ProgressView {
	#corpus: Corpus | undefined;
	#clock: NodeJS.Timeout | undefined;

	show(progress: Progress): void {
		this.stopClock();
		if (progress.type === "notice") printNotice(progress.message);
		else if (progress.type === "warmup.started") this.#startClock(labelWarmup(progress));
		else if (progress.type === "warmup.finished")
			printNotice(`${labelWarmup(progress)} ${describeRun(progress.run, progress.run.error)}`);
		else if (progress.type === "run.started") this.#startClock(this.#label(progress));
		else if (progress.type === "run.finished")
			printNotice(`${this.#label(progress)} ${describeRun(progress.run, judge(progress))}${this.#timeLeft(progress)}`);
		else {
			this.#corpus = progress.corpus;
			printNotice(describeStart(progress));
		}
	}

	stopClock(): void {
		if (!this.#clock) return;
		clearInterval(this.#clock);
		this.#clock = undefined;
		redraw("");
	}

	#startClock(label: string): void {
		if (!process.stderr.isTTY) return;
		const start = performance.now();
		const tick = (): void => redraw(`${label} running, ${Math.round((performance.now() - start) / 1000)} s`);
		this.#clock = setInterval(tick, 1000);
		tick();
	}

	#label({ run, position: { number, left, leftIs } }: Step<"run.started" | "run.finished">): string {
		const unit = this.#corpus?.design?.crossover?.variable === "unit_kb" ? "KB" : "s";
		const work = run.task ?? `${plural(run.n, "unit")}${run.unit_size ? ` of ${run.unit_size} ${unit}` : ""}`;
		return `[${number}/${number + left}${leftIs === "at-least" ? "+" : ""}] ${work}, round ${run.round + 1}, ${run.arm}:`;
	}

	#timeLeft({ position }: Step<"run.finished">): string {
		const walls =
			this.#corpus?.runs.flatMap(({ wall, status }) => (wall === null || status === "interrupted" ? [] : wall)) ?? [];
		const seconds = (walls.reduce((sum, wall) => sum + wall, 0) / walls.length) * position.left;
		return seconds > 0 ? ` (${BOUNDS[position.leftIs]} ${formatSeconds(seconds)} left)` : "";
	}
}

function describeStart({ corpus, folder }: Step<"started">): string {
	const verb = corpus.runs.length > 0 ? "Resuming" : "Running";
	const others: Record<string, string> = { engine: "the engine", command: "your command" };
	const agents = corpus.provenance?.driver?.replace(/[\w-]+/g, (word) =>
		isDriven(word) ? `${CLIENT_LABELS[word]} ${clientVersions(corpus)[word]}` : (others[word] ?? word),
	);
	const model = corpus.simulated ? "the simulator" : "a live model";
	return `${verb} ${agents} against ${model}. Each run is saved to ${join(folder, "corpus.json")}`;
}

function labelWarmup({ run }: Step<"warmup.started" | "warmup.finished">): string {
	return `[${run.kind === "priming" ? "priming" : "warm-up"}] ${run.arm}:`;
}

function judge({ run, failures }: Step<"run.finished">): string | null | undefined {
	if (run.status === "interrupted") return run.error;
	const failed = failures.map(({ control, detail }) => `FAILED ${control}: ${shorten(detail, 200)}`);
	return failed.join("; ") || (typeof run.score === "number" ? `score ${formatScore(run.score)}` : "controls passed");
}

function describeRun({ wall, cost, price_estimates }: Run, verdict: string | null | undefined): string {
	return [formatSeconds(wall ?? 0), cost !== null && `${price_estimates ? "≈ " : ""}${formatUsd(cost)}`, verdict]
		.filter(Boolean)
		.join(", ");
}

function redraw(text: string): void {
	const { stderr } = process;
	stderr.cursorTo(0);
	stderr.write(text.slice(0, (stderr.columns || 80) - 1));
	stderr.clearLine(1);
}
