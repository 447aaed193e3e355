import type { ClientFiles } from "../source.js";
import { findFamily, findFamilyFolder, listLocations, listMetaFiles, listRelatives } from "./layout.js";
import { claudeCodeStream } from "./stream.js";
import { claudeCodeTranscript } from "./transcript.js";
import { isUpkeep } from "./user-rows.js";

export const claudeCode: ClientFiles = {
	locations: listLocations,
	lines: [claudeCodeTranscript, claudeCodeStream],
	ignores: (path) => /[/\\]subagents[/\\]workflows[/\\][^/\\]+[/\\]journal\.jsonl$/.test(path),
	companions: listMetaFiles,
	family: findFamily,
	familyFolder: findFamilyFolder,
	isUpkeep,
	relatives: listRelatives,
	repository: (folder) => /^(.+?)[/\\]\.claude[/\\]worktrees[/\\][^/\\]/.exec(folder)?.[1] ?? null,
};
