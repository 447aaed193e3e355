import type { Pricer } from "@fanmeter/metering";
import type { OwnCorpus } from "../corpus/schema.js";
import type { Driver } from "../drivers/driver.js";
import { DEFAULTS } from "../options.js";
import type { Context } from "../process/context.js";
import type { Experiment } from "../setup/experiment.js";
import type { SimulatedModel } from "../simulated/model.js";
import type { Progress } from "./progress.js";

/** An experiment under way. */
export interface Bench extends Context {
	experiment: Experiment;
	driver: Driver;
	/** Undefined when the run is live. */
	simulator: SimulatedModel | undefined;
	pricer: Pricer;
	folder: string;
	corpus: OwnCorpus;
	maxUsd: number | undefined;
	timeoutSeconds: number | undefined;
	report(progress: Progress): void;
}

/** Every run counts toward the cap, the orphaned and the failed too. */
export function spentUsd({ runs }: OwnCorpus): number {
	return runs.reduce((sum, { cost }) => sum + (cost ?? 0), 0);
}

/**
 * A search gives every round the time of its largest size. Claude Code writes the limit into a tool's description, so one
 * that changed with the size would empty the prompt cache, at the expense of whichever arm ran first.
 */
export function runTimeout({ timeoutSeconds, corpus }: Bench, n: number, waitSeconds: number): number {
	const search = corpus.design.crossover;
	const waits = search?.variable === "unit_seconds" ? n * search.range[1] : waitSeconds;
	return timeoutSeconds ?? DEFAULTS.timeoutSeconds + waits;
}
