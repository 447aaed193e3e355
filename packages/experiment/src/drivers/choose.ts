import { resolve } from "node:path";
import which from "which";
import { ExperimentError } from "../error.js";
import type { ExperimentOptions } from "../options.js";
import type { Context } from "../process/context.js";
import { lastWords, runHelper } from "../process/run-helper.js";
import type { Experiment } from "../setup/experiment.js";
import { bareEnvironment, claudeCodeDriver } from "./claude-code.js";
import type { Driver } from "./driver.js";
import { checkForEngine } from "./engine/check.js";
import { engineDriver } from "./engine/driver.js";

const INSTALL = "Install it (npm install -g @anthropic-ai/claude-code), name it with --claude, or use --driver engine.";

export async function chooseDriver(
	{ arms }: Experiment,
	options: ExperimentOptions,
	context: Context,
	notify: (message: string) => void,
): Promise<Driver> {
	const program = options.driver === "engine" ? null : await findClaude(options, context);
	if (!program) {
		const fallsBack = options.sim && options.driver === undefined;
		if (options.driver !== "engine" && !fallsBack)
			throw new ExperimentError("no-driver", `Claude Code (claude) is not on the PATH. ${INSTALL}`);
		if (fallsBack) notify("Claude Code is not installed, so fanmeter's own engine runs the agents (--driver engine).");
		checkForEngine(arms, options, context.env);
		return engineDriver;
	}
	const engineOnly = arms.find(({ spawnForm }) => spawnForm);
	if (engineOnly)
		throw new ExperimentError(
			"no-driver",
			`The arm ${engineOnly.name} is a way to call the engine's tool. Add --driver engine.`,
		);
	return claudeCodeDriver(program, await askVersion(program, options, context), options.cacheTtl ?? "default");
}

async function findClaude({ claude, sim, simClients }: ExperimentOptions, { env }: Context): Promise<string | null> {
	const find = async (name: string): Promise<string | null> => {
		const path = await which(name, { path: env.PATH, nothrow: true });
		return path && resolve(path);
	};
	if (claude === undefined) return (sim && simClients?.claude && (await find(simClients.claude))) || find("claude");
	const named = (await find(claude)) ?? (await find(resolve(claude)));
	if (!named)
		throw new ExperimentError(
			"no-driver",
			`--claude: ${claude} is missing or not executable. Give the path of Claude Code.`,
		);
	return named;
}

async function askVersion(program: string, { sim }: ExperimentOptions, context: Context): Promise<string> {
	const env = sim ? bareEnvironment(context.scratch, context.env) : context.env;
	const { failure, output } = await runHelper(
		{ command: [program, "--version"], cwd: context.scratch, env, timeoutSeconds: 30 },
		context,
	);
	const version = /^\d+\.\d+\.\d+.*/m.exec(output)?.[0];
	if (failure === null && version) return version.trim();
	const said = lastWords(output) && `\n${lastWords(output)}`;
	throw new ExperimentError(
		"no-driver",
		`${program} is not a working Claude Code: asked for its version, ${failure ?? "it gave none"}. ${INSTALL}${said}`,
	);
}
