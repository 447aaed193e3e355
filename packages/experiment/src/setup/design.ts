import type { Arm, Design } from "../corpus/schema.js";
import { ExperimentError } from "../error.js";
import { DEFAULTS, type ExperimentOptions } from "../options.js";
import type { ArmPlan } from "./experiment.js";

export function pickArms<Named extends { name: string }>(known: Named[], names: string[]): Named[] {
	const remedy = `Give two or more of ${known.map(({ name }) => name).join(", ")}, with the baseline last.`;
	const arms = names.map((name) => {
		const arm = known.find((candidate) => candidate.name === name);
		if (!arm) throw new ExperimentError("bad-option", `--arms: there is no arm "${name}". ${remedy}`);
		return arm;
	});
	if (arms.length < 2)
		throw new ExperimentError("bad-option", `--arms: one arm has nothing to be compared with. ${remedy}`);
	return arms;
}

/** `--spawn-form` is for the fan-out arms that have no form of their own. */
export function withSpawnForm(arms: ArmPlan[], { spawnForm }: ExperimentOptions): ArmPlan[] {
	if (spawnForm === undefined) return arms;
	const takesIt = (arm: ArmPlan): boolean => arm.behaviour === "fanout" && !arm.spawnForm;
	if (!arms.some(takesIt))
		throw new ExperimentError("bad-option", "--spawn-form: no fan-out arm is without a form of its own. Leave it out.");
	return arms.map((arm) => (takesIt(arm) ? { ...arm, spawnForm } : arm));
}

export function makeDesign(
	workload: string,
	arms: ArmPlan[],
	options: ExperimentOptions & { units: number[]; scored?: boolean },
): Design {
	const { tasks, scored } = options;
	if (options.metric === "score" && !scored)
		throw new ExperimentError(
			"bad-option",
			"--metric score: this experiment has no score. Give an experiment file that has one.",
		);
	return {
		workload,
		arms: arms.map(describeArm),
		units: options.units,
		rounds: options.rounds ?? (tasks ? DEFAULTS.suiteRounds : DEFAULTS.rounds),
		primary_metric: options.metric ?? (scored ? "score" : "wall"),
		seed: options.seed ?? DEFAULTS.seed,
		cache_ttl: options.cacheTtl ?? "default",
		spawn_form: options.spawnForm,
		tasks,
		scored: scored || undefined,
		warmup: options.warmup,
	};
}

/** A command and its variables may hold secrets, so they are not kept. */
function describeArm({ name, behaviour, model, driver, command, effort, overlay, spawnForm }: ArmPlan): Arm {
	const runsOn = command ? { driver: "command" } : { model, driver };
	// Only the forms that have a control, so that a design with another form still equals the one that a release stored.
	const spawn_form = spawnForm === "preloaded" || spawnForm === "direct" ? spawnForm : undefined;
	return { name, behaviour, spawn_form, ...runsOn, effort, overlay_digest: overlay?.digest };
}
