import { join, resolve } from "node:path";
import { listFolder } from "../documents.js";
import type { ClientFiles } from "../source.js";
import { database } from "./database.js";
import { listSessionFolders, listSiblings, sessionFile } from "./files.js";
import { opencodeStream } from "./stream.js";

export const opencode: ClientFiles = {
	locations({ env, home }) {
		// It follows the XDG rules on macOS and Windows too. The folder also holds whole checkouts, so it is not walked.
		const data = join(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode");
		return [
			resolve(data, env.OPENCODE_DB || "opencode.db"),
			// Each release channel has a database of its own.
			...listFolder(data, /^opencode-.+\.db$/),
			join(data, "storage", "session"),
			...listFolder(join(data, "project"), /./).map((project) => join(project, "storage", "session", "info")),
		];
	},
	lines: [opencodeStream],
	documents: [database, sessionFile],
	companions: (path) => (/\.jsonl?$/.test(path) ? listSessionFolders(path) : [`${path}-wal`]),
	relatives: (files) => ({ possible: files.flatMap(({ path }) => listSiblings(path)) }),
};
