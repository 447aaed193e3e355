import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listFolder } from "../documents.js";
import type { ClientFiles, Relatives } from "../source.js";
import { rollout } from "./rollout.js";
import { codexStream } from "./stream.js";
import { zstd } from "./zstd.js";

const FOLDERS = ["sessions", "archived_sessions"];
/** The prompts that were typed, and the threads' names. */
const LISTS = ["history.jsonl", "session_index.jsonl"];
const STORED = /^(.*)[\\/](?:sessions[\\/]\d{4}[\\/]\d\d[\\/]\d\d|archived_sessions)[\\/]rollout-(\d{4}-\d\d-\d\d)T/;

export const codex: ClientFiles = {
	locations: ({ env, home }) => FOLDERS.map((folder) => join(env.CODEX_HOME || join(home, ".codex"), folder)),
	lines: [rollout, codexStream],
	compression: zstd,
	ignores: (path) => LISTS.includes(basename(path)) && existsSync(join(dirname(path), "sessions")),
	relatives: listLaterRollouts,
};

/** A subagent names its parent only inside its file, which is of the parent's day or a later one. */
function listLaterRollouts(files: { path: string }[]): Relatives {
	const firstDays = new Map<string, string>();
	const loose = new Set<string>();
	for (const { path } of files) {
		const [, home, day = ""] = STORED.exec(path) ?? [];
		if (home === undefined) loose.add(dirname(path));
		else if (day <= (firstDays.get(home) ?? day)) firstDays.set(home, day);
	}
	const listRollouts = (folder: string): string[] => listFolder(folder, /^rollout-/);
	const listNumbered = (folder: string): string[] => listFolder(folder, /^\d+$/);
	const stored = [...firstDays].flatMap(([home, day]) => {
		const days = listNumbered(join(home, "sessions")).flatMap(listNumbered).flatMap(listNumbered);
		const rollouts = [...days, join(home, "archived_sessions")].flatMap(listRollouts);
		return rollouts.filter((other) => basename(other) >= `rollout-${day}`);
	});
	return { possible: [...[...loose].flatMap(listRollouts), ...stored] };
}
