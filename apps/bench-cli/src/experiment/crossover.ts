import type { Command } from "commander";
import { UsageError } from "../cli/failure.js";
import { DEFAULTS, type ExperimentFlags, UNIT_LIMITS } from "./flags.js";
import { conduct } from "./loop/conduct.js";
import { builtInExperiment } from "./setup/built-in.js";
import type { Experiment } from "./setup/experiment.js";

export function crossover(command: Command): Promise<void> {
	return conduct(command, async () => searchExperiment(command.opts<ExperimentFlags>()));
}

function searchExperiment(flags: ExperimentFlags): Experiment {
	const experiment = builtInExperiment({ ...flags, rounds: flags.rounds ?? DEFAULTS.crossoverRounds });
	const { unit_kb, unit_seconds: _, ...design } = experiment.design;
	if (design.units.length > 1) throw new UsageError("--units: a crossover belongs to one width. Give one number.");
	if (design.arms.length > 2) throw new UsageError("--arms: a crossover lies between two arms. Give two.");
	const variable = unit_kb === undefined ? "unit_seconds" : "unit_kb";
	const range = flags.range ?? DEFAULTS.range[variable];
	const [least, most] = UNIT_LIMITS[variable];
	if (range[0] < least || range[1] > most)
		throw new UsageError(
			`--range: the ${design.workload} workload takes ${least} to ${most}. Give a range within that.`,
		);
	return { ...experiment, design: { ...design, crossover: { variable, range } } };
}
