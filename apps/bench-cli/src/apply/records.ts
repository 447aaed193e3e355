import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { AdviceReport } from "@fanmeter/analysis";
import { DATA_FOLDER } from "../history/data-folder.js";
import type { EditRecord } from "./record-schema.js";

/** A file for each edit, so that two commands at once lose nothing. */
const FOLDER = join(DATA_FOLDER, "applied");

/** Oldest first. */
export async function readRecords(): Promise<{ records: EditRecord[]; warnings: AdviceReport["warnings"] }> {
	const names = existsSync(FOLDER) ? await readdir(FOLDER) : [];
	const records: EditRecord[] = [];
	const warnings: AdviceReport["warnings"] = [];
	for (const name of names.filter((name) => name.endsWith(".json")).sort()) {
		const path = join(FOLDER, name);
		try {
			const { recordSchema } = await import("./record-schema.js");
			records.push(recordSchema.parse(JSON.parse(await readFile(path, "utf8"))));
		} catch {
			const message = `${path} is damaged or comes from a newer fanmeter, so its edit cannot be checked or undone.`;
			warnings.push({ code: "unreadable-edit", message });
		}
	}
	return { records, warnings };
}

export async function saveRecord(record: EditRecord): Promise<void> {
	const { writeFile } = await import("atomically");
	await mkdir(FOLDER, { recursive: true, mode: 0o700 });
	await writeFile(pathOf(record), `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600 });
}

export function deleteRecord(record: EditRecord): Promise<void> {
	return rm(pathOf(record), { force: true });
}

function pathOf({ at, change }: EditRecord): string {
	return join(FOLDER, `${at.replaceAll(":", "-")}-${change.code}.json`);
}
