import { accessSync, constants, existsSync, lstatSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { findConfigFolder, type Setting } from "@fanmeter/analysis";
import { UsageError } from "../cli/failure.js";

/** One file's text now, and as it would be. Null is no file. */
export interface FileChange {
	path: string;
	before: string | null;
	after: string | null;
}

export function resolveFile(source: string, file: string): string {
	const folder = findConfigFolder(source);
	const moved = folder && file.startsWith(`${folder.usual}/`) && process.env[folder.variable];
	if (moved) return resolve(moved, file.slice(folder.usual.length + 1));
	return file.startsWith("~/") ? resolve(homedir(), file.slice(2)) : resolve(file);
}

/** The file that the client would read for a setting, from this folder. */
export function locate(source: string, { file, replaced_by = [] }: Setting): string {
	return replaced_by.map((other) => resolveFile(source, other)).find(existsSync) ?? resolveFile(source, file);
}

/** Bytes that are not UTF-8 could not be written back as they were, so they are refused. */
export function readSettings(path: string): string | null {
	if (!lstatSync(path, { throwIfNoEntry: false })) return null;
	const bytes = readFileSync(path);
	try {
		return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
	} catch {
		throw new SyntaxError("it is not UTF-8 text");
	}
}

/** Works out a file's new text, or says why that is not safe. */
export function planChange<Rest>(
	path: string,
	change: (text: string | null) => Pick<FileChange, "after"> & Rest,
): FileChange & Rest {
	try {
		const before = readSettings(path);
		// Renaming over a file would pass by its permissions.
		if (before !== null) accessSync(path, constants.W_OK);
		return { path, before, ...change(before) };
	} catch (error) {
		throw new UsageError(`Cannot edit ${path}: ${(error as Error).message}. Nothing was changed.`);
	}
}

/** Each file is replaced in one step, through any link, and keeps its permissions. If one fails, the others are put back. */
export async function writeChanges(changes: FileChange[]): Promise<void> {
	const stale = changes.find(({ path, before }) => readSettings(path) !== before);
	if (stale)
		throw new UsageError(`${stale.path} changed while the edit was shown. Nothing was written: run this again.`);
	const { writeFile } = await import("atomically");
	const put = (path: string, text: string | null) =>
		text === null ? rm(path) : writeFile(path, text, { timeout: 500 });
	const done: FileChange[] = [];
	for (const change of changes) {
		try {
			await put(change.path, change.after);
		} catch (error) {
			for (const { path, before } of done) await put(path, before);
			throw new UsageError(`Cannot write ${change.path}: ${(error as Error).message}. Nothing was changed.`);
		}
		done.push(change);
	}
}
