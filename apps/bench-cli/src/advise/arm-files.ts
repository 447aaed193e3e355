import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findProjectFile, type Setting } from "@fanmeter/analysis";
import { editText } from "../apply/edit.js";
import { readSettings, resolveFile } from "../apply/files.js";
import { UsageError } from "../cli/failure.js";

/** One file of an experiment's overlays, without the advice and with it. Null is no file. */
export interface ArmFile {
	path: string;
	texts: { "as-is": string | null; advised: string };
	remark: string | undefined;
}

/** A run reads no settings of the user's, so what is advised for them goes where a project keeps the same. */
export function editForArms(source: string, setting: Setting, project: string): ArmFile {
	const path = findProjectFile(source, setting.file);
	const isAgent = setting.draft !== undefined;
	// The user's own settings may hold keys, and in the home folder they are the project's too.
	const places = isAgent
		? [join(project, path), resolveFile(source, setting.file)]
		: project === homedir()
			? []
			: [join(project, path)];
	const found = places.find(existsSync);
	try {
		const current = found === undefined ? null : readSettings(found);
		const texts = { "as-is": describeToday(setting, current), advised: editText(setting, current).text };
		return { path, texts, remark: found ? `Both start from a copy of ${found}.` : describeDraft(setting, path) };
	} catch (error) {
		throw new UsageError(`Cannot make a changed copy of ${found}: ${(error as Error).message}. Nothing was written.`);
	}
}

/** The baseline states what the history shows, since a run would otherwise get the client's default. */
function describeToday(setting: Setting, current: string | null): string | null {
	if (setting.draft !== undefined) return current ?? (setting.must_exist ? setting.draft : null);
	// Never no file: a task's commit may hold an older one, which the other arm's would replace.
	if (setting.kind !== "json" && setting.kind !== "toml") return current ?? "";
	return editText({ ...setting, values: JSON.parse(JSON.stringify(setting.was ?? {})) }, current).text;
}

function describeDraft(setting: Setting, path: string): string | undefined {
	if (setting.must_exist)
		return `Your own agent was not found from this folder, so ${path} is a draft. Put yours in its place.`;
	return setting.kind === "agent" && setting.built_in
		? `${path} replaces the built-in agent, prompt and all.`
		: undefined;
}
