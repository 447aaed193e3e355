import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { ExperimentError } from "../error.js";
import type { Context } from "../process/context.js";
import { lastWords, runHelper } from "../process/run-helper.js";
import type { Work, Workload } from "../setup/experiment.js";
import { checkCommand, checkCommandIn } from "./check-command.js";
import type { ExperimentFile } from "./schema.js";

const HELPER_TIMEOUT_SECONDS = 1800;

type Template = ExperimentFile["check"];

export async function fileWorkload(
	path: string,
	file: ExperimentFile,
	snapshot: string,
	seed: number,
	{ env }: Context,
): Promise<Workload> {
	const here = resolve(dirname(path));
	const expand = (template: Template, units: string[], unit = ""): string[] =>
		template.flatMap((word) =>
			word === "{units}" ? units : word.replace(/\{(unit|here)\}/g, (_, key) => (key === "unit" ? unit : here)),
		);
	const sample = (template: Template = []): string[] => expand(template, file.units, file.units[0]);
	for (const key of ["setup", "unit_command", "check"] as const)
		await checkCommand(`${path}: ${key}`, sample(file[key]), here, env);
	for (const [at, template] of (file.commands ?? []).entries())
		await checkCommand(`${path}: commands[${at}]`, sample(template), here, env);

	return {
		async prepare(folder, { n, round }, context): Promise<Work> {
			const names = file.units.slice(0, n);
			const helper = (
				template: Template,
				cwd: string,
				extra: NodeJS.ProcessEnv = {},
			): Parameters<typeof runHelper>[0] => ({
				command: expand(template, names),
				cwd,
				env: { ...env, FANMETER_SEED: String(seed), FANMETER_ROUND: String(round), ...extra },
				timeoutSeconds: HELPER_TIMEOUT_SECONDS,
			});
			await cp(snapshot, folder, { recursive: true, verbatimSymlinks: true });
			if (file.setup) await setUp(path, helper(file.setup, folder), context);
			if (!file.unit_command) checkUnitsExist(path, file.units, names, folder);
			for (const key of ["unit_command", "check"] as const)
				await checkCommandIn(folder, `${path}: ${key}`, sample(file[key]), here);

			const units = names.map((name) => ({
				name,
				command: file.unit_command && expand(file.unit_command, names, name),
			}));
			const templates = [...(file.unit_command ? [file.unit_command] : []), ...(file.commands ?? [])];
			const commands = templates.flatMap((template) =>
				template.join().includes("{unit}")
					? names.map((name) => expand(template, names, name))
					: [expand(template, names)],
			);
			return {
				units,
				commands,
				allowedTools: file.allowed_tools ?? [],
				waitSeconds: 0,
				async judge({ reply, folder: cwd, arm }) {
					const check = { ...helper(file.check, cwd, { FANMETER_ARM: arm }), input: reply };
					const { failure, output } = await runHelper(check, context);
					return failure === null
						? { check_ok: true }
						: { check_ok: false, check_output: `${failure}\n${lastWords(output)}`.trim() };
				},
			};
		},
	};
}

async function setUp(path: string, helper: Parameters<typeof runHelper>[0], context: Context): Promise<void> {
	const { failure, output } = await runHelper(helper, context);
	if (failure !== null)
		throw new ExperimentError(
			"setup-failed",
			`${path}: setup: ${failure}. Correct it, and run the same command again.\n${lastWords(output)}`.trim(),
		);
}

function checkUnitsExist(path: string, all: string[], names: string[], folder: string): void {
	const missing = names.find((name) => !existsSync(join(folder, name)));
	if (missing !== undefined)
		throw new ExperimentError(
			"bad-file",
			`${path}: units[${all.indexOf(missing)}]: the folder has no ${missing}. Give a path in it, or add a unit_command.`,
		);
}
