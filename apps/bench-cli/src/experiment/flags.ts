import type { ExperimentOptions } from "@fanmeter/experiment/options";

/** The flags of `run` and `crossover`. */
export interface ExperimentFlags extends ExperimentOptions {
	yes?: boolean;
	failIf?: string[];
	prices?: string;
	format: "table" | "json" | "markdown" | "summary";
}

export interface InitFlags {
	example: string;
	fromGit?: boolean;
	repo?: string;
	test?: string;
	setup?: string;
	tasks?: number;
	commits?: number;
	timeout?: number;
}
