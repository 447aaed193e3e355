import { ExperimentError } from "../error.js";
import { DEFAULTS, type ExperimentOptions, UNIT_LIMITS } from "../options.js";
import { builtInExperiment } from "./built-in.js";
import type { Experiment } from "./experiment.js";

export function searchExperiment(options: ExperimentOptions): Experiment {
	const experiment = builtInExperiment({ ...options, rounds: options.rounds ?? DEFAULTS.crossoverRounds });
	const { unit_kb, unit_seconds: _, ...design } = experiment.design;
	if (design.units.length > 1)
		throw new ExperimentError("bad-option", "--units: a crossover belongs to one width. Give one number.");
	if (design.arms.length > 2)
		throw new ExperimentError("bad-option", "--arms: a crossover lies between two arms. Give two.");
	const variable = unit_kb === undefined ? "unit_seconds" : "unit_kb";
	const range = options.range ?? DEFAULTS.range[variable];
	const [least, most] = UNIT_LIMITS[variable];
	if (range[0] < least || range[1] > most)
		throw new ExperimentError(
			"bad-option",
			`--range: the ${design.workload} workload takes ${least} to ${most}. Give a range within that.`,
		);
	return { ...experiment, design: { ...design, crossover: { variable, range } } };
}
