import type { ExperimentResult } from "@fanmeter/experiment";
import { DRIVEN_CLIENTS, PROGRAMS } from "@fanmeter/experiment/options";
import { formatUsd } from "@fanmeter/metering/figures";
import type { Command } from "commander";
import { inertLine, printNotice, printText } from "../output/text.js";
import { retype } from "./command-line.js";
import type { ExperimentFlags } from "./flags.js";

/** Says why the experiment ended, and what to type next. */
export function announceEnding(result: ExperimentResult, command: Command): void {
	const { ending, corpus, folder } = result;
	const resume = retype(command, /^out$/, ["--out", folder]);
	if (ending === "stopped") printNotice(`Stopped. Every run so far is saved. To go on:\n  ${resume}`);
	else if (ending === "broken")
		printNotice(
			`Stopped early, since the ${corpus.halted?.arm} arm keeps failing at once: ${corpus.halted?.error}\nOnce that is mended, this goes on, and runs the spoilt rounds again:\n  ${resume}`,
		);
	else if (ending === "out-of-money") announceCap(result, command);
	else if (command.opts<ExperimentFlags>().sim) offerLiveCommand(command);
}

function announceCap({ corpus, folder, spentUsd, maxUsd = 0 }: ExperimentResult, command: Command): void {
	const why =
		corpus.provenance?.driver === "engine" ? ", with the room that the engine holds for each call's worst case" : "";
	printNotice(
		`Stopped early by --max-usd: ${formatUsd(spentUsd)} of ${formatUsd(maxUsd)} is spent, and a further round ` +
			`does not fit${why}. To go on, raise the cap:\n` +
			`  ${retype(command, /^(out|maxUsd)$/, ["--out", folder, "--max-usd", "DOLLARS"])}`,
	);
}

function offerLiveCommand(command: Command): void {
	const programs = DRIVEN_CLIENTS.map((name) => PROGRAMS[name]).join("|");
	const live = inertLine(retype(command, new RegExp(`^(sim.*|${programs}|out|yes)$`)));
	const offer = `\nTo run this live on your own account (it shows an estimate and asks first):\n  ${live}`;
	// In any other format, stdout is a document that this line is no part of.
	if (command.opts<ExperimentFlags>().format === "table") printText(`${offer}\n`);
	else printNotice(offer);
}
