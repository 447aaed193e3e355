import type { ExperimentOptions } from "@fanmeter/experiment/options";

/** The flags of `run` and `crossover`. */
export interface ExperimentFlags extends ExperimentOptions {
	yes?: boolean;
	format: "table" | "json" | "markdown";
}
