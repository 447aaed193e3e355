import { UsageError } from "../../cli/failure.js";
import type { Design } from "../../corpus/schema.js";
import { DEFAULTS, type ExperimentFlags } from "../flags.js";
import type { ArmPlan } from "./experiment.js";

export function pickArms<Named extends { name: string }>(known: Named[], names: string[]): Named[] {
	const remedy = `Give two or more of ${known.map(({ name }) => name).join(", ")}, with the baseline last.`;
	const arms = names.map((name) => {
		const arm = known.find((candidate) => candidate.name === name);
		if (!arm) throw new UsageError(`--arms: there is no arm "${name}". ${remedy}`);
		return arm;
	});
	if (arms.length < 2) throw new UsageError(`--arms: one arm has nothing to be compared with. ${remedy}`);
	return arms;
}

export function designOf(workload: string, arms: ArmPlan[], flags: ExperimentFlags & { units: number[] }): Design {
	return {
		workload,
		arms: arms.map(({ name, behaviour, model }) => ({ name, behaviour, model })),
		units: flags.units,
		rounds: flags.rounds ?? DEFAULTS.rounds,
		primary_metric: flags.metric ?? "wall",
		seed: flags.seed ?? DEFAULTS.seed,
		cache_ttl: flags.cacheTtl ?? "default",
	};
}
