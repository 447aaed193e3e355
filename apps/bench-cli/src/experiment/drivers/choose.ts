import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import which from "which";
import { UsageError } from "../../cli/failure.js";
import { printNotice } from "../../output/text.js";
import type { ExperimentFlags } from "../flags.js";
import type { Context } from "../process/context.js";
import { runHelper, tailOf, userEnv } from "../process/run-helper.js";
import type { Experiment } from "../setup/experiment.js";
import { bareEnvironment, claudeCodeDriver } from "./claude-code.js";
import type { Driver } from "./driver.js";
import { checkForEngine } from "./engine/check.js";
import { engineDriver } from "./engine/driver.js";

/** There only in a clone of the repository, seen from the bundle's folder. */
const PINNED_CLAUDE = `../../../tools/claude-code/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`;
const INSTALL = "Install it (npm install -g @anthropic-ai/claude-code), name it with --claude, or use --driver engine.";

export async function chooseDriver({ arms }: Experiment, flags: ExperimentFlags, context: Context): Promise<Driver> {
	const program = flags.driver === "engine" ? null : await findClaude(flags);
	if (!program) {
		const fallsBack = flags.sim && flags.driver === undefined;
		if (flags.driver !== "engine" && !fallsBack)
			throw new UsageError(`Claude Code (claude) is not on the PATH. ${INSTALL}`);
		if (fallsBack)
			printNotice("Claude Code is not installed, so fanmeter's own engine runs the agents (--driver engine).");
		checkForEngine(arms, flags);
		return engineDriver;
	}
	const engineOnly = arms.find(({ spawnForm }) => spawnForm);
	if (engineOnly)
		throw new UsageError(`The arm ${engineOnly.name} is a way to call the engine's tool. Add --driver engine.`);
	return claudeCodeDriver(program, await versionOf(program, flags, context), flags.cacheTtl ?? "default");
}

async function findClaude({ claude, sim }: ExperimentFlags): Promise<string | null> {
	const find = async (name: string): Promise<string | null> => {
		const path = await which(name, { nothrow: true });
		return path && resolve(path);
	};
	if (claude === undefined)
		return (sim && (await find(fileURLToPath(new URL(PINNED_CLAUDE, import.meta.url))))) || find("claude");
	const named = (await find(claude)) ?? (await find(resolve(claude)));
	if (!named) throw new UsageError(`--claude: ${claude} is missing or not executable. Give the path of Claude Code.`);
	return named;
}

async function versionOf(program: string, { sim }: ExperimentFlags, context: Context): Promise<string> {
	const env = sim ? bareEnvironment(context.scratch) : userEnv();
	const { failure, output } = await runHelper(
		{ command: [program, "--version"], cwd: context.scratch, env, timeoutSeconds: 30 },
		context,
	);
	const version = /^\d+\.\d+\.\d+.*/m.exec(output)?.[0];
	if (failure === null && version) return version.trim();
	const said = tailOf(output) && `\n${tailOf(output)}`;
	throw new UsageError(
		`${program} is not a working Claude Code: asked for its version, ${failure ?? "it gave none"}. ${INSTALL}${said}`,
	);
}
