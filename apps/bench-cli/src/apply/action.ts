import { type Advice, type AdviceReport, describeSize, listSettings, type Setting } from "@fanmeter/analysis";
import { findItems, listItems } from "../advise/items.js";
import { readAdvice, type Selection } from "../advise/read-advice.js";
import { UsageError } from "../cli/failure.js";
import { commandLine } from "../experiment/command-line.js";
import { choosePaths } from "../history/example.js";
import { printNotice } from "../output/text.js";
import { draftOf, editText, listConflicts } from "./edit.js";
import { locate, planChange, readSettings, resolveFile, writeChanges } from "./files.js";
import type { EditRecord } from "./record-schema.js";
import { deleteRecord, saveRecord } from "./records.js";
import { agree, printDiff, printLines } from "./show.js";
import { undoEdit } from "./undo.js";

interface ApplyFlags extends Omit<Selection, "item"> {
	item?: string;
	undo?: boolean;
	yes?: boolean;
}

export async function runApply(given: string[], { item, undo, yes, ...selection }: ApplyFlags): Promise<void> {
	if (undo) return undoEdit({ item, yes });
	const advice = findItem(await readAdvice(choosePaths(given, selection), selection), item);
	const { user, source, title, basis, saves_share, change } = advice;
	const settings = listSettings(advice);
	const changes = settings
		.map((setting) =>
			planChange(locate(source, setting), (text) => editFile(setting, selection.example ? null : text, selection)),
		)
		.filter(({ before, after }) => before !== after);
	if (changes.length === 0) throw new UsageError(`You have made the change ${change.code} already.`);

	printLines(
		`${title}: ${describeSize(advice)}.`,
		advice.message,
		...settings.flatMap((setting) => listNotes(source, setting)),
	);
	if (selection.example) {
		printDiff(changes.map((one) => ({ ...one, before: null })));
		return printNotice("This history is made up, so nothing was written.");
	}
	printDiff(changes);
	if (!(await agree("Make this edit?", yes))) return;
	const files = changes.map(({ path, kind, created_from, steps }) => ({ path, kind, created_from, steps }));
	const record: EditRecord = {
		version: 1,
		at: new Date().toISOString(),
		user,
		source,
		title,
		basis,
		saves_share,
		change,
		files,
	};
	// The record comes first, so that a crash leaves no edit that cannot be undone.
	await saveRecord(record);
	await writeChanges(changes).catch(async (error) => {
		await deleteRecord(record);
		throw error;
	});
	printLines(
		`Done. It holds from your next session, and ${commandLine(["advise"])} will then say whether it worked.`,
		`To take it back: ${commandLine(["apply", "--undo", "--item", change.code])}`,
	);
}

function editFile(setting: Setting, current: string | null, { example }: Selection) {
	if (current === null && setting.must_exist && !example)
		throw new Error("there is no such file. If the agent is a project's, run this from that project's folder");
	const { text, steps } = editText(setting, current);
	return { after: text, steps, kind: setting.kind, created_from: current === null ? draftOf(setting) : null };
}

function findItem({ advice, taken, people }: AdviceReport, item: string | undefined): Advice {
	if (people.length > 1)
		throw new UsageError("These are several people's sessions, and settings are personal. Add --user NAME.");
	const [chosen, ...others] = findItems(advice, item);
	if (chosen && others.length > 0)
		throw new UsageError(
			`Several changes are ${item}. Give --item one of these:${listItems([chosen, ...others], advice)}`,
		);
	if (chosen?.setting) return chosen;
	if (chosen) throw new UsageError(`That change is no edit that fanmeter can make. ${chosen.action}`);
	if (taken.some(({ code }) => code === item?.split(":")[0]))
		throw new UsageError(`You have made the change ${item} already.`);
	const edits = advice.filter(({ setting }) => setting);
	if (edits.length === 0) throw new UsageError("No advice for this history is an edit.");
	throw new UsageError(
		`${item === undefined ? "" : `No change is ${item}. `}Give --item one of these numbers or codes:${listItems(edits, advice)}`,
	);
}

function listNotes(source: string, setting: Setting): string[] {
	const own = locate(source, setting);
	const overrides = (setting.overridden_by ?? []).flatMap((file) => {
		const path = resolveFile(source, file);
		try {
			const keys = path === own ? [] : listConflicts(setting, readSettings(path) ?? draftOf(setting));
			return keys.length > 0
				? `In this project, ${file} sets ${keys.join(" and ")} otherwise, and wins over this edit.`
				: [];
		} catch {
			return `This project's ${file} cannot be read, and may win over this edit.`;
		}
	});
	return [...(setting.remark ? [`Note: ${setting.remark}.`] : []), ...overrides];
}
