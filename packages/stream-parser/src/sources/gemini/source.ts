import { dirname, join } from "node:path";
import { listFolder } from "../documents.js";
import type { ClientFiles } from "../source.js";
import { chatDocument, chatLog, locateProjectFile } from "./chat.js";
import { geminiStream } from "./stream.js";

export const gemini: ClientFiles = {
	// The second is for its sandbox on macOS.
	locations: ({ env, home }) =>
		["", ".cache"].map((under) => join(env.GEMINI_CLI_HOME || home, under, ".gemini", "tmp")),
	lines: [chatLog, geminiStream],
	documents: [chatDocument],
	// Beside the chats lie logs and the output of tools.
	ignores: (path) => /[\\/]\.gemini[\\/]tmp[\\/][^\\/]+[\\/](?!chats[\\/])/.test(path),
	companions: (path) => [locateProjectFile(path) ?? []].flat(),
	relatives(files) {
		const sessions = files.flatMap(({ path, sessions }) => sessions.map((id) => ({ id, folder: dirname(path) })));
		// A name ends in the start of the session's id. Old releases began a file for each subagent and compression.
		const starts = new Set<unknown>(sessions.map(({ id }) => id.slice(0, 8).split("-").at(-1)));
		const chats = [...new Set(sessions.map(({ folder }) => folder))].flatMap((one) => listFolder(one, /^session-/));
		return {
			own: sessions.filter(({ id }) => /^[\w-]+$/.test(id)).map(({ id, folder }) => join(folder, id)),
			possible: chats.filter((path) => starts.has(/-([^-]+)\.jsonl?$/.exec(path)?.[1])),
		};
	},
};
