import { existsSync } from "node:fs";
import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Advice, AdviceReport, Setting } from "@fanmeter/analysis";
import { parseDocument } from "yaml";
import { editText } from "../apply/edit.js";
import { UsageError } from "../cli/failure.js";
import { commandLine } from "../experiment/command-line.js";
import { refuseToOverwrite, startFolder } from "../experiment/init.js";
import { inertText, printText } from "../output/text.js";
import { canTry, chooseItem } from "./choose-item.js";

const TEMPLATE = fileURLToPath(new URL("../examples/advice", import.meta.url));
const FILE = "experiment.yaml";

/** Both arms get a copy of the one file that the advice changes, so that they differ by that change alone. */
export async function writeExperiment(folder: string, report: AdviceReport, item?: number): Promise<void> {
	const advice = findItem(report.advice, item);
	const setting = advice.setting as Setting;
	refuseToOverwrite(folder, [FILE, "score.mjs", "work", "configs"]);
	// A run reads no settings of the user's, so what is advised for them goes into the work.
	const file = setting.file.replace(/^~\//, "");
	const places = setting.kind === "agent" ? [file, join(homedir(), file)] : [file];
	// In the home folder, the project's file is the user's own settings, which may hold keys.
	const found = process.cwd() === homedir() && setting.file.startsWith("~") ? undefined : places.find(existsSync);
	const { before, after } = await editCopy(setting, found);

	await startFolder(folder);
	await cp(TEMPLATE, folder, { recursive: true });
	for (const [arm, text] of Object.entries({ advised: after, "as-is": before })) {
		const path = join(folder, "configs", arm, file);
		await mkdir(dirname(path), { recursive: true });
		if (text !== null) await writeFile(path, text);
	}
	const path = join(folder, FILE);
	const document = parseDocument(await readFile(path, "utf8"));
	const model = report.main_models[advice.source];
	document.set("name", advice.code);
	if (model) document.set("model", model);
	else document.delete("model");
	for (const arm of [0, 1]) document.setIn(["arms", arm, "driver"], advice.source);
	await writeFile(path, document.toString({ lineWidth: 0, flowCollectionPadding: false }));

	const lines = [
		`Wrote ${path}, to test: ${advice.title}.`,
		`Its arms differ only in ${file}, under ${join(folder, "configs")}.`,
		...listCaveats(advice, found),
		"Put in your own folder, tasks and score. Then rehearse it for free, and leave out --sim to run it live:",
		`  ${commandLine(["run", path, "--sim", "--sim-speed", "20"])}`,
	];
	printText(inertText(`${lines.join("\n")}\n`));
}

function findItem(advice: Advice[], item: number | null = chooseItem(advice)): Advice {
	const chosen = item === null ? undefined : advice[item - 1];
	if (chosen && canTry(chosen)) return chosen;
	const numbers = advice.flatMap((one, index) => (canTry(one) ? index + 1 : []));
	if (numbers.length > 0)
		throw new UsageError(`An experiment cannot try number ${item}. Give --item ${numbers.join(" or ")}.`);
	throw new UsageError(
		`No advice for this history is a setting that an experiment can try. Start one of your own with: ${commandLine(["init"])}`,
	);
}

async function editCopy(setting: Setting, path: string | undefined): Promise<{ before: string | null; after: string }> {
	try {
		const current = path === undefined ? null : new TextDecoder().decode(await readFile(path));
		const after = editText(setting, current).text;
		if (setting.kind === "json")
			return { before: editText({ ...setting, values: setting.was ?? {} }, current).text, after };
		return {
			before: current ?? (setting.kind === "agent" && !setting.built_in ? (setting.draft ?? null) : null),
			after,
		};
	} catch (error) {
		throw new UsageError(`Cannot make a changed copy of ${path}: ${(error as Error).message}. Nothing was written.`);
	}
}

function listCaveats({ code, scope, setting }: Advice, found: string | undefined): string[] {
	const caveats = found ? [`Both start from a copy of ${found}.`] : [];
	if (setting?.kind === "agent" && !found) {
		const reason = setting.built_in ? "It replaces the built-in agent" : "Yours was not found from this folder";
		caveats.push(`The agent's description and prompt there are a draft. ${reason}, so write them out.`);
	}
	if (scope !== "main")
		caveats.push(
			`Choose tasks that start ${scope === "subagents" ? scope : `${scope} subagents`}, or both arms will do the same.`,
		);
	if (code === "long-context") caveats.push("Choose tasks long enough to compact, or both arms will do the same.");
	if (code === "cache-lifetime")
		caveats.push("A run has none of your pauses, so --compare is the better test of this change.");
	return caveats;
}
