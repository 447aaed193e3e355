import type { Command } from "commander";
import { loadExperiment } from "./file/load.js";
import type { ExperimentFlags } from "./flags.js";
import { conduct } from "./loop/conduct.js";
import { builtInExperiment } from "./setup/built-in.js";

export function run(file: string | undefined, command: Command): Promise<void> {
	const flags = command.opts<ExperimentFlags>();
	return conduct(command, async (context) =>
		file === undefined ? builtInExperiment(flags) : loadExperiment(file, flags, context),
	);
}
