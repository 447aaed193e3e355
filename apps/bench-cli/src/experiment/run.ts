import type { Command } from "commander";
import type { ExperimentFlags } from "./flags.js";
import { conduct } from "./loop/conduct.js";
import { builtInExperiment } from "./setup/built-in.js";

export function run(_file: string | undefined, command: Command): Promise<void> {
	return conduct(command, async () => builtInExperiment(command.opts<ExperimentFlags>()));
}
