import { join } from "node:path";
import { type CommitVerdict, draftExperiment, type Proposal, proposeTasks } from "@fanmeter/experiment";
import { plural, shorten } from "@fanmeter/metering/figures";
import { parse } from "shell-quote";
import { UsageError } from "../cli/failure.js";
import { inertText, printNotice, printText } from "../output/text.js";
import { commandLine } from "./command-line.js";
import type { InitFlags } from "./flags.js";
import { refuseToOverwrite, startFolder } from "./init.js";
import { untilSignal } from "./signals.js";

const LEAST_TASKS = 6;

export function initFromGit(folder: string, flags: InitFlags): Promise<void> {
	refuseToOverwrite(folder, ["experiment.yaml", "configs"]);
	return untilSignal(async (signal) => {
		const proposal = await findTasks(flags, signal);
		await startFolder(folder);
		await draftExperiment(proposal, folder);

		const file = join(folder, "experiment.yaml");
		const next = `Put the configuration to try in ${join(folder, "configs/new")}, read the prompts, and then:\n  ${commandLine(["run", file])}`;
		printText(
			inertText(
				`Wrote ${file}, with ${plural(proposal.tasks.length, "task")}.${describeFewTasks(proposal)}\n${next}\n`,
			),
		);
	});
}

/** Says what becomes of each commit as it goes. Throws if none makes a task. */
export async function findTasks(
	{ repo = ".", test, setup, tasks, commits, timeout }: Partial<InitFlags>,
	signal: AbortSignal,
): Promise<Proposal> {
	const proposal = await proposeTasks({
		...{ repository: repo, tasks, commits, timeout, signal },
		test: toWords("--test", test),
		setup: toWords("--setup", setup),
		env: process.env,
		onStart: ({ test, setup }) =>
			printNotice(
				`Running ${[setup, test].flatMap((words) => (words ? `"${words.join(" ")}"` : [])).join(" and ")} on recent commits, before and after each change, in temporary copies.`,
			),
		onVerdict: showVerdict,
	});
	if (proposal.tasks.length === 0) throw new UsageError(explainNone(proposal));
	if (proposal.stoppedBy)
		printNotice("It looked no further back, since three commits in a row failed in the same way.");
	return proposal;
}

export function describeFewTasks({ tasks }: Proposal): string {
	return tasks.length < LEAST_TASKS ? ` A verdict needs ${LEAST_TASKS}, so add some of your own.` : "";
}

/** A line that needs a shell gets one. */
function toWords(flag: string, line: string | undefined): string[] | undefined {
	if (line === undefined) return undefined;
	if (line.trim() === "") throw new UsageError(`${flag} is empty. Give a command, as in ${flag} 'npm test'.`);
	const words = parse(line);
	if (words.every((word) => typeof word === "string") && !/\$|^\s*\w+=/.test(line)) return words;
	return ["sh", "-c", line.replaceAll("{tests}", '"$@"'), ...(line.includes("{tests}") ? ["sh", "{tests}"] : [])];
}

function showVerdict({ commit, subject, dropped }: CommitVerdict): void {
	printNotice(
		`${commit.slice(0, 7)} ${shorten(subject, 50)}: ${dropped ? `dropped, since ${shorten(dropped, 300)}` : "kept"}`,
	);
}

function explainNone({ candidates, test, stoppedBy }: Proposal): string {
	if (stoppedBy)
		return `Three commits in a row failed in the same way. Correct --setup or --test. For the last, ${stoppedBy}`;
	if (candidates === 0) return "No recent commit changed both code and tests.";
	return `No commit has a message to act on, and tests that fail before it and pass after it under "${test.join(" ")}". Check --test and --setup.`;
}
