import { resolve } from "node:path";
import { ExperimentError } from "../error.js";
import { type Commit, findCommit } from "../git.js";
import { isInside } from "../paths.js";
import type { Snapshot } from "../setup/experiment.js";
import { checkCommand } from "./check-command.js";
import type { FileTask } from "./fields.js";
import { fillCommand } from "./placeholders.js";
import type { Source } from "./source.js";

/** A task, with the experiment's values wherever it has none of its own. A file with no tasks is one without a name. */
export interface TaskPlan extends Partial<Pick<FileTask, "name" | "prompt" | "setup" | "score" | "tests">> {
	snapshot: Snapshot;
	commit: Commit | undefined;
}

/** Every command and commit is checked here, since a mistake would otherwise show only after runs had been paid for. */
export async function planTasks(source: Source, wanted: string[] | undefined): Promise<TaskPlan[]> {
	const { path, file, here, context } = source;
	const unknown = wanted?.find((name) => !file.tasks?.some((task) => task.name === name));
	if (unknown !== undefined)
		throw new ExperimentError("bad-option", `--tasks: ${path} has no task "${unknown}". Give names from its tasks.`);
	const unset = file.score_env?.find((name) => context.env[name] === undefined);
	if (unset) throw new ExperimentError("bad-file", `${path}: score_env: ${unset} is not set. Set it, or leave it out.`);
	const check = (field: string, words: string[] = []): Promise<void> =>
		checkCommand(
			`${path}: ${field}`,
			fillCommand(words, { here, units: file.units, unit: file.units?.[0] }),
			here,
			context.env,
		);
	for (const key of ["setup", "unit_command", "check", "score"] as const) await check(key, file[key]);
	for (const [at, words] of (file.commands ?? []).entries()) await check(`commands[${at}]`, words);

	const plans: TaskPlan[] = [];
	const tasks: Partial<FileTask>[] = file.tasks ?? [{}];
	for (const [at, task] of tasks.entries()) {
		if (wanted && !wanted.includes(task.name ?? "")) continue;
		for (const key of ["setup", "score"] as const) await check(`tasks[${at}].${key}`, task[key]);
		const folder = task.commit ? undefined : (task.folder ?? file.folder);
		plans.push({
			setup: file.setup,
			score: file.score,
			...task,
			snapshot: await source.snapshot(task.folder ? `tasks[${at}].folder` : "folder", folder),
			commit: await findTaskCommit(source, task, at),
		});
	}
	return plans;
}

async function findTaskCommit(
	source: Source,
	{ commit, tests = [] }: Partial<FileTask>,
	at: number,
): Promise<Commit | undefined> {
	if (commit === undefined) return undefined;
	const repository = resolve(source.here, source.file.repository ?? "");
	const found = await findCommit({ repository, hash: commit }, tests, source.context).catch((error: Error) => {
		throw new ExperimentError(
			"bad-file",
			`${source.path}: tasks[${at}]: ${repository} lacks commit ${commit}, its parent or its tests (${error.message}). A shallow clone needs git fetch --unshallow.`,
		);
	});
	if (isInside(source.context.workspace, found.repository))
		throw new ExperimentError(
			"bad-option",
			`The temporary folder lies in ${found.repository}, where git would show an agent its task's solution. Set TMPDIR to a folder outside it.`,
		);
	return found;
}
