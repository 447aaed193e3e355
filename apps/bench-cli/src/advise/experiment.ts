import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Advice, type AdviceReport, listSettings } from "@fanmeter/analysis";
import { draftExperiment, ExperimentError, type Proposal } from "@fanmeter/experiment";
import type { DrivenClient } from "@fanmeter/experiment/options";
import { plural } from "@fanmeter/metering/figures";
import { parseDocument } from "yaml";
import { UsageError } from "../cli/failure.js";
import { commandLine, isInClone } from "../experiment/command-line.js";
import { refuseToOverwrite, startFolder } from "../experiment/init.js";
import { describeFewTasks, findTasks } from "../experiment/init-from-git.js";
import { CLONE } from "../experiment/pinned-clients.js";
import { untilSignal } from "../experiment/signals.js";
import { inertText, printText } from "../output/text.js";
import { type ArmFile, editForArms } from "./arm-files.js";
import { canTry, chooseItem } from "./choose-item.js";
import type { AdviseFlags } from "./flags.js";
import { findItems, listItems } from "./items.js";

const SAMPLE = fileURLToPath(new URL("../examples/advice", import.meta.url));
const FILE = "experiment.yaml";
const ARMS = ["advised", "as-is"] as const;

/** Both arms get a copy of the files that the advice changes, so that they differ by that change alone. */
export function writeExperiment(folder: string, report: AdviceReport, flags: AdviseFlags): Promise<void> {
	const advice = findItem(report.advice, flags.item);
	refuseToOverwrite(folder, [FILE, "score.mjs", "work", "configs"]);
	const editIn = (project: string): ArmFile[] =>
		listSettings(advice).map((one) => editForArms(advice.source, one, project));
	// A file that cannot be edited must not show only after minutes of tests.
	editIn(process.cwd());
	return untilSignal(async (signal) => {
		const tasks = await findOwnTasks(flags, signal);
		const proposal = typeof tasks === "string" ? undefined : tasks;
		const files = editIn(proposal?.repository ?? process.cwd());
		const driver = advice.source as DrivenClient;
		const arms = ARMS.map((name) => ({ name, driver, overlay: `configs/${name}` }));
		const fields = { name: advice.code, model: report.main_models[advice.source], arms };

		await startFolder(folder);
		await (proposal ? draftExperiment(proposal, folder, fields) : writeSample(folder, fields));
		for (const { path, texts } of files)
			for (const arm of ARMS) {
				const target = join(folder, "configs", arm, path);
				await mkdir(dirname(target), { recursive: true });
				if (texts[arm] !== null) await writeFile(target, texts[arm], { mode: 0o600 });
			}

		const file = join(folder, FILE);
		const lines = [
			`Wrote ${file}, to test: ${advice.title}.`,
			`Its arms differ only in ${files.map(({ path }) => path).join(" and ")}, under ${join(folder, "configs")}.`,
			...files.flatMap(({ remark }) => remark ?? []),
			...listCaveats(advice),
			...describeNextStep(file, tasks),
		];
		printText(inertText(`${lines.join("\n")}\n`));
	});
}

function findItem(advice: Advice[], item = `${chooseItem(advice)}`): Advice {
	const [chosen, ...others] = findItems(advice, item).filter(canTry);
	if (chosen && others.length === 0) return chosen;
	const open = advice.filter(canTry);
	const problem = chosen ? `Several changes are ${item}` : `An experiment cannot try ${item}`;
	if (open.length > 0) throw new UsageError(`${problem}. Give --item one of these:${listItems(open, advice)}`);
	throw new UsageError(
		`No advice for this history is a setting that an experiment can try. Start one of your own with: ${commandLine(["init"])}`,
	);
}

/** Tasks from the commits of the repository that the user is in, or else why there are none. */
async function findOwnTasks({ test, setup, tasks }: AdviseFlags, signal: AbortSignal): Promise<Proposal | string> {
	if (isInClone() && join(process.cwd(), "/") === CLONE) return "This folder is fanmeter's own, and not your project.";
	return findTasks({ test, setup, tasks }, signal).catch((error) => {
		// Whoever gives a command expects tasks, and can correct it.
		if ((test ?? setup) !== undefined || !(error instanceof ExperimentError || error instanceof UsageError))
			throw error;
		return error.message.startsWith("Cannot read the git history")
			? "This folder has no git history to take tasks from."
			: error.message;
	});
}

async function writeSample(folder: string, fields: object): Promise<void> {
	await cp(SAMPLE, folder, { recursive: true });
	const document = parseDocument(await readFile(join(folder, FILE), "utf8"));
	for (const [name, value] of Object.entries(fields)) {
		if (value === undefined) document.delete(name);
		else document.set(name, value);
	}
	await writeFile(join(folder, FILE), document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}

function listCaveats({ code, scope }: Advice): string[] {
	const agents = scope === "subagents" ? scope : `${scope} subagents`;
	return [
		scope !== "main" && scope !== "all" && `Only tasks that start ${agents} can show a difference.`,
		code === "long-context" && "Only tasks that are long enough to compact can show a difference.",
		code === "cache-lifetime" &&
			"A run has none of your pauses, so `apply` and its check are the better test of this change.",
	].flatMap((caveat) => caveat || []);
}

function describeNextStep(file: string, tasks: Proposal | string): string[] {
	if (typeof tasks === "string")
		return [
			`It has one sample task. ${tasks}`,
			"Put in your own folder, tasks and score. Then rehearse it for free, and leave out --sim to run it live:",
			`  ${commandLine(["run", file, "--sim", "--sim-speed", "20"])}`,
		];
	return [
		`It has ${plural(tasks.tasks.length, "task")} from your commits, scored by their own tests.${describeFewTasks(tasks)}`,
		"Read the prompts, and then run it. It shows an estimate and asks first:",
		`  ${commandLine(["run", file])}`,
	];
}
