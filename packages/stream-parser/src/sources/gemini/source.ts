import { basename, dirname, join } from "node:path";
import { listFolder } from "../documents.js";
import type { Source } from "../source.js";
import { chatDocument, chatLog, locateProjectFile } from "./chat.js";
import { geminiStream } from "./stream.js";

export const gemini: Source = {
	name: "gemini",
	label: "Gemini CLI",
	// The second is for its sandbox on macOS.
	locations: ({ env, home }) =>
		["", ".cache"].map((under) => join(env.GEMINI_CLI_HOME || home, under, ".gemini", "tmp")),
	lines: [chatLog, geminiStream],
	documents: [chatDocument],
	// Beside the chats lie logs and the output of tools.
	ignores: (path) => /[\\/]\.gemini[\\/]tmp[\\/][^\\/]+[\\/](?!chats[\\/])/.test(path),
	companions: (path) => [locateProjectFile(path) ?? []].flat(),
	relatives: (path, sessions) => ({
		own: sessions.filter((id) => /^[\w-]+$/.test(id)).map((id) => join(dirname(path), id)),
		// A name ends in the start of the session's id. Old releases began a file for each subagent and compression.
		possible: listFolder(dirname(path), /^session-/).filter((other) =>
			sessions.some((id) => basename(other).includes(`-${id.slice(0, 8)}.json`)),
		),
	}),
};
