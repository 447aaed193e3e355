import { basename, dirname, join } from "node:path";
import { listFolder, readDocument } from "../documents.js";
import { asRow, asRows, isRow, type Row } from "../json.js";
import { type DocumentFormat, type DocumentOutput, UnreadableError } from "../source.js";
import type { Message } from "./parts.js";
import { readSession } from "./session.js";
import { convertMessage } from "./v2.js";

const JSON_FILE = /^[^.].*\.json$/;
const STORED_SESSION = /[\\/]session[\\/][^\\/]+[\\/]ses_\w+\.json$/;
/** An export, as it is often named. OpenCode's own store has other files of such a name. */
const NAMED_EXPORT = /^(?!.*[\\/]storage[\\/]).*ses_\w+\.json$/;
/** What an export begins with when it was saved with its messages to the terminal. */
const PREAMBLE = /^\uFEFF?Exporting session: \w*/;

/** Up to 1.1, a file for each session, message and part. Also what `opencode export` prints, which holds them all. */
export const sessionFile: DocumentFormat = {
	named: (path) => path.includes("ses_") && (STORED_SESSION.test(path) || NAMED_EXPORT.test(path)),
	recognises: (head, path) =>
		STORED_SESSION.test(path) ||
		(NAMED_EXPORT.test(path) && /^\s*\{\s*"messages":/.test(head.toString())) ||
		/^\uFEFF?\s*\{\s*"info":\s*\{.*?"id":\s*"ses_/s.test(head.toString().replace(PREAMBLE, "")),
	read(path, out) {
		const document = readDocument(path, PREAMBLE);
		if (!isRow(document.info)) readSession(document, [...readMessages(path, out)], out);
		else {
			const messages = asRows(document.messages).map((message) =>
				isRow(message.info)
					? { info: message.info, parts: asRows(message.parts) }
					: convertMessage({ info: message, parts: [] }),
			);
			const directory = document.info.directory ?? asRow(document.info.location).directory;
			readSession({ ...document.info, directory }, messages, out);
		}
	},
};

/** The folders that hold a stored session's messages and their parts. */
export function listSessionFolders(path: string): string[] {
	if (!STORED_SESSION.test(path)) return [];
	const { messages, parts } = locateFolders(path);
	return [messages, ...listFolder(messages, JSON_FILE).map((file) => join(parts, basename(file, ".json")))];
}

/** A subagent's file lies beside its parent's. */
export function listSiblings(path: string): string[] {
	return STORED_SESSION.test(path) ? [dirname(path)] : [];
}

function locateFolders(path: string): { messages: string; parts: string } {
	const id = basename(path, ".json");
	const sessions = dirname(dirname(path));
	// The first releases kept everything under session/, with the sessions themselves in info/.
	if (basename(dirname(path)) === "info") {
		return { messages: join(sessions, "message", id), parts: join(sessions, "part", id) };
	}
	return { messages: join(dirname(sessions), "message", id), parts: join(dirname(sessions), "part") };
}

function* readMessages(path: string, out: DocumentOutput): Iterable<Message> {
	const { messages, parts } = locateFolders(path);
	for (const file of listFolder(messages, JSON_FILE)) {
		const partFiles = listFolder(join(parts, basename(file, ".json")), JSON_FILE);
		const info = readPiece(file, out);
		// The very first releases kept a message's time and usage under `metadata`, and its parts inside it.
		const { time = info.time, assistant } = asRow(info.metadata);
		const stored = partFiles.map((part) => readPiece(part, out));
		yield { info: { ...info, ...asRow(assistant), time }, parts: stored.length > 0 ? stored : asRows(info.parts) };
	}
}

function readPiece(path: string, out: DocumentOutput): Row {
	try {
		return readDocument(path);
	} catch (error) {
		if (!(error instanceof UnreadableError)) throw error;
		out.skip(`${basename(path)} cannot be read: ${error.message}`);
		return {};
	}
}
