import { createHash } from "node:crypto";
import { BEHAVIOURS } from "../corpus/schema.js";
import { readDataFile } from "../data-file.js";
import { ExperimentError } from "../error.js";
import { DEFAULTS, type ExperimentOptions } from "../options.js";
import type { Context } from "../process/context.js";
import { makeDesign, pickArms, withSpawnForm } from "../setup/design.js";
import type { ArmPlan, Experiment } from "../setup/experiment.js";
import { type ExperimentFile, experimentFileSchema } from "./schema.js";
import { takeSnapshot } from "./snapshot.js";
import { fileWorkload } from "./workload.js";

/** Reads a user's experiment. A flag replaces the file's top-level value, but never an arm's own. */
export async function loadExperiment(path: string, options: ExperimentOptions, context: Context): Promise<Experiment> {
	if ([options.workload, options.unitKb, options.unitSeconds].some((flag) => flag !== undefined))
		throw new ExperimentError(
			"bad-option",
			`${path} defines the work. Leave out --workload, --unit-kb and --unit-seconds.`,
		);
	const file = await readDataFile(path, experimentFileSchema, "an experiment file");
	const units = options.units ?? [file.units.length];
	if (Math.max(...units) > file.units.length)
		throw new ExperimentError(
			"bad-option",
			`--units: ${path} lists ${file.units.length} units. Give at most that many.`,
		);

	const model = options.model ?? file.model ?? DEFAULTS.model;
	const chosen = options.arms ? pickArms(file.arms, options.arms) : file.arms;
	const arms = withSpawnForm(
		chosen.map((arm) => planArm(arm, arm.prompt ?? file.prompt ?? "", model)),
		options,
	);
	const snapshot = await takeSnapshot(path, file.folder, options.out, context);
	const design = {
		...makeDesign(file.name, arms, { ...options, units, rounds: options.rounds ?? file.rounds }),
		// Digests, so that a resume notices a change, and a corpus can be shared without the prompts.
		definition_digest: createHash("sha256").update(JSON.stringify(file)).digest("hex"),
		folder_digest: snapshot.digest,
	};
	const workload = await fileWorkload(path, file, snapshot.folder, options.seed ?? DEFAULTS.seed, context);
	return { design, arms, model, workload };
}

function planArm(arm: ExperimentFile["arms"][number], task: string, model: string): ArmPlan {
	const behaviour = arm.behaviour ?? BEHAVIOURS.find((known) => known === arm.name) ?? null;
	const types = Object.keys(arm.agents ?? {});
	const delegates = behaviour === "fanout" || behaviour === "packed";
	return {
		name: arm.name,
		behaviour,
		task,
		model: arm.model ?? model,
		definitions: arm.agents,
		spawnForm: arm.spawn_form,
		agentType: arm.agent_type ?? (delegates && types.length === 1 ? types[0] : undefined),
	};
}
