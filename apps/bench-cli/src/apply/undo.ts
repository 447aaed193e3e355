import { UsageError } from "../cli/failure.js";
import { printWarnings } from "../history/inputs.js";
import { revertText } from "./edit.js";
import { planChange, writeChanges } from "./files.js";
import type { EditRecord } from "./record-schema.js";
import { deleteRecord, readRecords } from "./records.js";
import { agree, printDiff, printLines } from "./show.js";

export async function undoEdit({ item, yes }: { item?: string; yes?: boolean }): Promise<void> {
	const { records, warnings } = await readRecords();
	printWarnings(warnings);
	const record = records.findLast(({ change }) => item === undefined || change.code === item);
	if (!record) {
		const codes = [...new Set(records.map(({ change }) => change.code))];
		const advice = codes.length > 0 ? `Give --item ${codes.join(" or ")}.` : "No edit has been applied.";
		throw new UsageError(`There is nothing${item === undefined ? "" : ` called ${item}`} to undo. ${advice}`);
	}
	const planned = record.files.map((file) => planChange(file.path, (text) => revertFile(file, text)));
	const changes = planned.filter(({ before, after }) => before !== after);
	printLines(`Undo: ${record.title}.`, ...planned.flatMap(({ path, kept }) => kept.map((what) => `${path}: ${what}.`)));
	printDiff(changes);
	if (!(await agree(changes.length > 0 ? "Take it back?" : "No file needs a change. Forget the edit?", yes))) return;
	await writeChanges(changes);
	await deleteRecord(record);
	printLines("Undone.");
}

function revertFile({ kind, steps, created_from }: EditRecord["files"][number], current: string | null) {
	if (current === null) return { after: null, kept: [] };
	const { text, changed } = revertText(kind, current, steps);
	if (text === created_from) return { after: null, kept: [] };
	// Half of an agent's definition would be worse than all of it.
	if (created_from?.includes("description"))
		return { after: current, kept: ["you have changed it since, so it stays"] };
	const kept = changed.map(
		(step) =>
			`${step.did === "append" ? "the instruction" : step.path.join(".")} has changed since, so it stays as it is`,
	);
	return { after: text, kept };
}
