import { resolve } from "node:path";
import which from "which";
import { ExperimentError } from "../error.js";
import type { ExperimentOptions } from "../options.js";
import type { Context } from "../process/context.js";
import { lastWords } from "../process/output.js";
import { runHelper } from "../process/run-helper.js";
import { bareEnvironment } from "./claude-code.js";
import type { Client } from "./driver.js";

const CLIENTS = {
	claude: {
		title: "Claude Code",
		remedy: "Install it (npm install -g @anthropic-ai/claude-code), name it with --claude, or use --driver engine.",
	},
	codex: { title: "Codex", remedy: "Install it (npm install -g @openai/codex), or name it with --codex." },
};

type ClientName = keyof typeof CLIENTS;

export function missingClient(name: ClientName): ExperimentError {
	return new ExperimentError(
		"no-driver",
		`${CLIENTS[name].title} (${name}) is not on the PATH. ${CLIENTS[name].remedy}`,
	);
}

/** The program that the option names, or else the one on the PATH. Null if there is none. */
export async function findClient(
	name: ClientName,
	options: ExperimentOptions,
	context: Context,
): Promise<Client | null> {
	const named = options[name];
	const preferred = options.sim && named === undefined ? await options.findSimClient?.(name) : undefined;
	for (const candidate of named === undefined ? [preferred, name] : [named, resolve(named)]) {
		const path = candidate && (await which(candidate, { path: context.env.PATH, nothrow: true }));
		if (path) return { program: resolve(path), version: await askVersion(name, resolve(path), options, context) };
	}
	if (named === undefined) return null;
	throw new ExperimentError(
		"no-driver",
		`--${name}: ${named} is missing or not executable. Give the path of ${CLIENTS[name].title}.`,
	);
}

async function askVersion(
	name: ClientName,
	program: string,
	{ sim }: ExperimentOptions,
	context: Context,
): Promise<string> {
	const env = sim ? bareEnvironment(context.scratch, context.env) : context.env;
	const { failure, output } = await runHelper(
		{ command: [program, "--version"], cwd: context.scratch, env, timeoutSeconds: 30 },
		context,
	);
	const version = /^(?:codex\S* )?(\d+\.\d+\.\d+.*)/m.exec(output)?.[1];
	if (failure === null && version) return version.trim();
	const { title, remedy } = CLIENTS[name];
	throw new ExperimentError(
		"no-driver",
		`${program} is not a working ${title}: asked for its version, ${failure ?? "it gave none"}. ${remedy}\n${lastWords(output)}`.trim(),
	);
}
