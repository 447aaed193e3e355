import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { ExperimentError } from "../error.js";
import { copyParent } from "../git.js";
import type { Context } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { type Helper, runHelper } from "../process/run-helper.js";
import type { Work, Workload } from "../setup/experiment.js";
import { checkCommandIn } from "./check-command.js";
import { judgeSubmission } from "./judge.js";
import { fillCommand, type Placeholders } from "./placeholders.js";
import type { Source } from "./source.js";
import type { TaskPlan } from "./tasks.js";

export const HELPER_TIMEOUT_SECONDS = 1800;

export function fileWorkload(
	source: Source,
	tasks: TaskPlan[],
	{ seed, scoreSeconds }: { seed: number; scoreSeconds: number },
): Workload {
	const { path, file, here, context } = source;
	return {
		async prepare(folder, { n, round, task: name }): Promise<Work> {
			const task = tasks.find((one) => one.name === name) as TaskPlan;
			const values = { here, units: file.units?.slice(0, n) ?? [], tests: task.tests };
			const variables = { FANMETER_SEED: String(seed), FANMETER_ROUND: String(round), FANMETER_TASK: name };
			const helper = (words: string[], timeoutSeconds = HELPER_TIMEOUT_SECONDS): Omit<Helper, "cwd"> => ({
				command: fillCommand(words, values),
				env: variables,
				timeoutSeconds,
			});

			await cp(task.snapshot.folder, folder, { recursive: true, verbatimSymlinks: true });
			if (task.commit) await copyParent(task.commit, folder, context);
			const setup = task.setup && { ...helper(task.setup), cwd: folder, env: { ...context.env, ...variables } };
			if (setup) await setUp(name ? `${path}: task ${name}` : path, setup, context);
			if (!file.unit_command) checkUnitsExist(path, values.units, folder);
			const later = { unit_command: file.unit_command, check: file.check, score: task.commit ? undefined : task.score };
			for (const [key, words = []] of Object.entries(later))
				await checkCommandIn(folder, `${path}: ${key}`, fillCommand(words, { ...values, unit: values.units[0] }), here);

			const [check, scorer] = [file.check && helper(file.check), task.score && helper(task.score, scoreSeconds)];
			return {
				...listWork(source, values),
				prompt: task.prompt,
				variables,
				repository: task.commit?.repository,
				here,
				judge: (submission) => judgeSubmission({ source, task, template: folder, check, scorer }, submission),
			};
		},
	};
}

function listWork(
	{ file }: Source,
	values: Placeholders,
): Pick<Work, "units" | "commands" | "allowedTools" | "waitSeconds"> {
	const { units = [] } = values;
	const templates = [...(file.unit_command ? [file.unit_command] : []), ...(file.commands ?? [])];
	return {
		units: units.map((unit) => ({
			name: unit,
			command: file.unit_command && fillCommand(file.unit_command, { ...values, unit }),
		})),
		commands: templates.flatMap((words) =>
			words.join().includes("{unit}")
				? units.map((unit) => fillCommand(words, { ...values, unit }))
				: [fillCommand(words, values)],
		),
		allowedTools: file.allowed_tools ?? [],
		waitSeconds: 0,
	};
}

async function setUp(place: string, helper: Helper, context: Context): Promise<void> {
	const { failure, output } = await runHelper(helper, context);
	if (failure !== null)
		throw new ExperimentError(
			"setup-failed",
			`${place}: setup: ${failure}. Correct it, and run the same command again.\n${lastWords(output)}`.trim(),
		);
}

function checkUnitsExist(path: string, names: string[], folder: string): void {
	const at = names.findIndex((name) => !existsSync(join(folder, name)));
	if (at >= 0)
		throw new ExperimentError(
			"bad-file",
			`${path}: units[${at}]: the folder has no ${names[at]}. Give a path in it, or add a unit_command.`,
		);
}
