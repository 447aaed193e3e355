import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { ExperimentError } from "../error.js";
import { copyFromCommit, copyParent } from "../git.js";
import type { Context } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { type Helper, runHelper } from "../process/run-helper.js";
import type { Judgement, Work, Workload } from "../setup/experiment.js";
import { checkCommandIn } from "./check-command.js";
import { fillCommand, type Placeholders } from "./placeholders.js";
import { runScorer } from "./scorer.js";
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
			const helper = (words: string[], cwd: string, arm?: string): Helper => ({
				command: fillCommand(words, values),
				cwd,
				env: { ...context.env, ...variables, FANMETER_ARM: arm },
				timeoutSeconds: HELPER_TIMEOUT_SECONDS,
			});

			await cp(task.snapshot.folder, folder, { recursive: true, verbatimSymlinks: true });
			if (task.commit) await copyParent(task.commit, folder, context);
			if (task.setup) await setUp(name ? `${path}: task ${name}` : path, helper(task.setup, folder), context);
			if (!file.unit_command) checkUnitsExist(path, values.units, folder);
			const later = { unit_command: file.unit_command, check: file.check, score: task.commit ? undefined : task.score };
			for (const [key, words = []] of Object.entries(later))
				await checkCommandIn(folder, `${path}: ${key}`, fillCommand(words, { ...values, unit: values.units[0] }), here);

			return {
				...listWork(source, values),
				prompt: task.prompt,
				variables,
				hiddenFolder: task.commit?.repository,
				async judge({ reply: input, folder: cwd, arm }) {
					const checked = file.check && (await runCheck({ ...helper(file.check, cwd, arm), input }, context));
					if (!task.score) return { ...checked };
					if (task.commit) await copyFromCommit(task.commit, task.tests ?? [], cwd, context);
					const scorer = { ...helper(task.score, cwd, arm), input, timeoutSeconds: scoreSeconds };
					return { ...checked, ...(await runScorer(scorer, context)) };
				},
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

async function runCheck(check: Helper, context: Context): Promise<Judgement> {
	const { failure, output } = await runHelper(check, context);
	return failure === null
		? { check_ok: true }
		: { check_ok: false, check_output: `${failure}\n${lastWords(output)}`.trim() };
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
