import { join } from "node:path";
import type { Corpus, Progress } from "@fanmeter/experiment";
import { formatSeconds, formatUsd, plural } from "@fanmeter/metering/figures";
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
		else if (progress.type === "run.started") this.#startClock(this.#label(progress));
		else if (progress.type === "run.finished")
			printNotice(`${this.#label(progress)} ${describeRun(progress)}${this.#timeLeft(progress)}`);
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
		const work = `${plural(run.n, "unit")}${run.unit_size ? ` of ${run.unit_size} ${unit}` : ""}`;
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
	const version = corpus.claude_code_version;
	const agents = version ? `Claude Code ${version.split(" ")[0]}` : "the engine";
	const model = corpus.simulated ? "the simulator" : "a live model";
	return `${verb} ${agents} against ${model}. Each run is saved to ${join(folder, "corpus.json")}`;
}

function describeRun({ run, failures }: Step<"run.finished">): string {
	const failed = failures.map(({ control, detail }) => `FAILED ${control}: ${detail}`);
	const verdict = run.status === "interrupted" ? run.error : failed.join("; ") || "controls passed";
	return [formatSeconds(run.wall ?? 0), run.cost !== null && formatUsd(run.cost), verdict].filter(Boolean).join(", ");
}

function redraw(text: string): void {
	const { stderr } = process;
	stderr.cursorTo(0);
	stderr.write(text.slice(0, (stderr.columns || 80) - 1));
	stderr.clearLine(1);
}
