import type { Pricer } from "@fanmeter/metering";
import type { Driver } from "../drivers/driver.js";
import type { ExperimentFlags } from "../flags.js";
import type { Context } from "../process/context.js";
import type { Experiment } from "../setup/experiment.js";
import type { SimulatedModel } from "../simulated/model.js";
import type { OwnCorpus } from "./store.js";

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
	timeoutSeconds: ExperimentFlags["timeout"];
}

/** Every run counts toward the cap, the orphaned and the failed too. */
export function spentUsd({ runs }: OwnCorpus): number {
	return runs.reduce((sum, { cost }) => sum + (cost ?? 0), 0);
}
