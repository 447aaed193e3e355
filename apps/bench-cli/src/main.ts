import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addAdviseCommand } from "./advise/commands.js";
import { addApplyCommand } from "./apply/commands.js";
import { reportFailure } from "./cli/failure.js";
import { addDoctorCommand } from "./doctor/commands.js";
import { addExperimentCommands } from "./experiment/commands.js";
import { addExportCommand } from "./export/commands.js";
import { addHistoryCommands } from "./history/commands.js";
import { addHookCommands } from "./hooks/commands.js";
import { addMcpCommand } from "./mcp/commands.js";
import { addPlanningCommands } from "./planning/commands.js";
import { addReportCommands } from "./report/commands.js";
import { addViewCommand } from "./view/commands.js";

// npm runs scripts in the repository's root, but the user's paths are relative to where they typed the command.
if (process.env.npm_package_name === "fanmeter-workspace" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
	if (error.code !== "EPIPE") reportFailure(error);
	// The reader left early, as `head` does. An edit that was agreed to is still made whole.
	else if (program.args[0] !== "apply") process.exit();
});

const program = new Command("fanmeter")
	.description(manifest.description)
	.version(manifest.version)
	.showHelpAfterError("Add --help to see the options and an example.")
	.exitOverride();

program.commandsGroup("Start here:");
addAdviseCommand(program);
addApplyCommand(program);
addViewCommand(program);
addHistoryCommands(program);
addExportCommand(program);
program.commandsGroup("Confirm a change by experiment:");
addExperimentCommands(program);
addReportCommands(program);
program.commandsGroup("Plan a fan-out:");
addPlanningCommands(program);
program.commandsGroup("Inside Claude Code:");
addHookCommands(program);
program.commandsGroup("Other:").helpCommand(true);
addMcpCommand(program);
addDoctorCommand(program);

program.parseAsync().catch(reportFailure);
