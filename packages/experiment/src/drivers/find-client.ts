import { resolve } from "node:path";
import { CLIENT_LABELS } from "@fanmeter/events";
import which from "which";
import { ExperimentError } from "../error.js";
import { type DrivenClient, type ExperimentOptions, PROGRAMS } from "../options.js";
import type { Context } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { runHelper } from "../process/run-helper.js";
import { bareEnvironment } from "./claude-code.js";
import type { Client } from "./driver.js";
import { KINDS } from "./kinds.js";

export function missingClient(name: DrivenClient): ExperimentError {
	return new ExperimentError(
		"no-driver",
		`${CLIENT_LABELS[name]} (${PROGRAMS[name]}) is not on the PATH. ${KINDS[name].remedy}`,
	);
}

/** The program that the option names, or else the one on the PATH. Null if there is none. */
export async function findClient(
	name: DrivenClient,
	options: ExperimentOptions,
	context: Context,
): Promise<Client | null> {
	const program = PROGRAMS[name];
	const named = options[program];
	const preferred = options.sim && named === undefined ? await options.findSimClient?.(program) : undefined;
	for (const candidate of named === undefined ? [preferred, program] : [named, resolve(named)]) {
		const path = candidate && (await which(candidate, { path: context.env.PATH, nothrow: true }));
		if (path) return { program: resolve(path), version: await askVersion(name, resolve(path), options, context) };
	}
	if (named === undefined) return null;
	throw new ExperimentError(
		"no-driver",
		`--${program}: ${named} is missing or not executable. Give the path of ${CLIENT_LABELS[name]}.`,
	);
}

async function askVersion(
	name: DrivenClient,
	program: string,
	{ sim }: ExperimentOptions,
	context: Context,
): Promise<string> {
	const env = sim ? bareEnvironment(context.scratch, context.env) : context.env;
	const { failure, output } = await runHelper(
		{ command: [program, "--version"], cwd: context.scratch, env, timeoutSeconds: 30 },
		context,
	);
	const version = new RegExp(`^(?:${PROGRAMS[name]}\\S* )?(\\d+\\.\\d+\\.\\d+.*)`, "m").exec(output)?.[1];
	if (failure === null && version) return version.trim();
	throw new ExperimentError(
		"no-driver",
		`${program} is not a working ${CLIENT_LABELS[name]}: asked for its version, ${failure ?? "it gave none"}. ${KINDS[name].remedy}\n${lastWords(output)}`.trim(),
	);
}
