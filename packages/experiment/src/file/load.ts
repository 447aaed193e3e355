import { createHash } from "node:crypto";
import { ExperimentError } from "../error.js";
import { DEFAULTS, type ExperimentOptions } from "../options.js";
import type { Context } from "../process/context.js";
import { makeDesign, pickArms, withSpawnForm } from "../setup/design.js";
import type { ArmPlan, Experiment } from "../setup/experiment.js";
import { planArm } from "./arms.js";
import { openSource } from "./source.js";
import { planTasks } from "./tasks.js";
import { fileWorkload } from "./workload.js";

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

export async function loadExperiment(path: string, options: ExperimentOptions, context: Context): Promise<Experiment> {
	if ([options.workload, options.unitKb, options.unitSeconds].some((option) => option !== undefined))
		throw new ExperimentError(
			"bad-option",
			`${path} defines the work. Leave out --workload, --unit-kb and --unit-seconds.`,
		);
	const source = await openSource(path, options.out, context);
	const { file } = source;
	const listed = file.units?.length ?? 0;
	if (Math.max(0, ...(options.units ?? [])) > listed)
		throw new ExperimentError("bad-option", `--units: ${path} lists ${listed} units. Give at most that many.`);

	const planned: ArmPlan[] = [];
	for (const arm of options.arms ? pickArms(file.arms, options.arms) : file.arms)
		planned.push(await planArm(arm, source, options));
	const arms = withSpawnForm(planned, options);
	const tasks = await planTasks(source, options.tasks);
	const folders = [...new Set(tasks.map(({ snapshot }) => snapshot.digest))];
	const design = {
		...makeDesign(file.name, arms, {
			...options,
			units: options.units ?? [listed || 1],
			rounds: options.rounds ?? file.rounds,
			warmup: options.warmup ?? file.warmup,
			tasks: file.tasks && tasks.map(({ name = "" }) => name),
			scored: tasks.some(({ score }) => score),
		}),
		// Digests, so that a resume notices a change, and a corpus can be shared without the prompts and variables.
		// Naming a scorer's variables changes no work, and a half-finished experiment may need them to go on.
		definition_digest: digest(JSON.stringify({ ...file, score_env: undefined })),
		folder_digest: folders.length > 1 ? digest(folders.join()) : folders[0],
	};
	const workload = fileWorkload(source, tasks, {
		seed: options.seed ?? DEFAULTS.seed,
		scoreSeconds: file.score_timeout ?? options.timeout ?? DEFAULTS.timeoutSeconds,
	});
	return { design, arms, workload };
}
