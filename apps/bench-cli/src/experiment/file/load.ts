import { createHash } from "node:crypto";
import { UsageError } from "../../cli/failure.js";
import { readDataFile } from "../../cli/read-file.js";
import { BEHAVIOURS } from "../../corpus/schema.js";
import { DEFAULTS, type ExperimentFlags } from "../flags.js";
import type { Context } from "../process/context.js";
import { designOf, pickArms } from "../setup/design.js";
import type { ArmPlan, Experiment } from "../setup/experiment.js";
import { type ExperimentFile, experimentFileSchema } from "./schema.js";
import { takeSnapshot } from "./snapshot.js";
import { fileWorkload } from "./workload.js";

/** Reads a user's experiment. A flag replaces the file's top-level value, but never an arm's own. */
export async function loadExperiment(path: string, flags: ExperimentFlags, context: Context): Promise<Experiment> {
	if ([flags.workload, flags.unitKb, flags.unitSeconds].some((flag) => flag !== undefined))
		throw new UsageError(`${path} defines the work. Leave out --workload, --unit-kb and --unit-seconds.`);
	const file = await readDataFile(path, experimentFileSchema, "an experiment file");
	const units = flags.units ?? [file.units.length];
	if (Math.max(...units) > file.units.length)
		throw new UsageError(`--units: ${path} lists ${file.units.length} units. Give at most that many.`);

	const model = flags.model ?? file.model ?? DEFAULTS.model;
	const chosen = flags.arms ? pickArms(file.arms, flags.arms) : file.arms;
	const arms = chosen.map((arm) => planArm(arm, arm.prompt ?? file.prompt ?? "", model));
	const snapshot = await takeSnapshot(path, file.folder, flags.out, context);
	const design = {
		...designOf(file.name, arms, { ...flags, units, rounds: flags.rounds ?? file.rounds }),
		// Digests, so that a resume notices a change, and a corpus can be shared without the prompts.
		definition_digest: createHash("sha256").update(JSON.stringify(file)).digest("hex"),
		folder_digest: snapshot.digest,
	};
	const workload = await fileWorkload(path, file, snapshot.folder, flags.seed ?? DEFAULTS.seed);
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
