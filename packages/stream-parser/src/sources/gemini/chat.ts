import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readDocument } from "../documents.js";
import { MAIN } from "../facts.js";
import { asRows, asText, BadRowError, isRow, type Row, readTime } from "../json.js";
import { describeUnstored } from "../records.js";
import { type DocumentFormat, type LineFormat, type Output, UnreadableError } from "../source.js";
import { type Chat, isAgentPrompt, MESSAGE_SHAPE, markUnbilled, readMessage } from "./messages.js";

const CHAT_FILE = /^(.*)[\\/]chats[\\/]([^\\/]+[\\/])?[^\\/]+\.jsonl?$/;
const SESSION_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
/** With its keys as they were written, or sorted. A document on one line is read as a log's header. */
const DOCUMENT_START = /^\uFEFF?\s*\{\s*[\r\n][^{]*("projectHash":|"lastUpdated":[^{]*"messages":)/;

const isHeader = (row: Row) => typeof row.sessionId === "string" && typeof row.projectHash === "string";

/** A header, then messages and updates. A rewind or a patch changes what the model is sent, and not what was billed. */
export const chatLog: LineFormat<Chat> = {
	source: "gemini",
	stream: false,
	shape: {
		...MESSAGE_SHAPE,
		sessionId: true,
		projectHash: true,
		startTime: true,
		kind: true,
		summary: true,
		messages: MESSAGE_SHAPE,
		$set: { summary: true, messages: MESSAGE_SHAPE },
		$patch: {},
		$rewindTo: true,
	},
	recognises: (row) => isHeader(row) || row.type === "gemini",
	start: startChat,
	read(row, chat, out) {
		const { $set } = row;
		if (isRow($set)) readFields($set, chat, out);
		else if (isHeader(row)) {
			readHeader(row, chat, out);
			readFields(row, chat, out);
		} else if (typeof row.id === "string" && typeof row.type === "string") readMessage(row, chat, out);
		else return (row.$patch ?? row.$rewindTo) !== undefined;
		return true;
	},
	finish: finishChat,
};

/** Up to 0.38, one document for each session. */
export const chatDocument: DocumentFormat = {
	named: (path) =>
		path.endsWith(".json") &&
		((path.includes("chats") && CHAT_FILE.test(path)) || /^session-[\d-]{10}T/.test(basename(path))),
	recognises: (head) => DOCUMENT_START.test(head.toString()),
	read(path, out) {
		const document = readDocument(path);
		if (!isHeader(document))
			throw new UnreadableError("it has no sessionId and projectHash, as a Gemini CLI chat does");
		const chat = startChat(path);
		readHeader(document, chat, out);
		readFields({ summary: document.summary }, chat, out);
		for (const message of asRows(document.messages)) {
			try {
				readMessage(message, chat, out);
			} catch (error) {
				if (!(error instanceof BadRowError)) throw error;
				out.skip(`in message ${message.id}, ${error.message}`);
			}
		}
		finishChat(chat, out, path);
	},
};

/** The file that names a chat's project. A chat itself has only the path's hash. */
export function locateProjectFile(path: string): string | null {
	const folder = CHAT_FILE.exec(path)?.[1];
	return folder === undefined ? null : join(folder, ".project_root");
}

function startChat(path: string): Chat {
	const name = basename(dirname(path));
	const folder = CHAT_FILE.exec(path)?.[2] || SESSION_ID.test(name) ? name : null;
	return { session: null, folder, isSubagent: false, reply: null, compacted: false };
}

/** A subagent's file lies in a folder named after its parent. Up to 0.36 it lay beside its parent's, and bore its id. */
function readHeader(header: Row, chat: Chat, out: Output): void {
	const id = asText(header.sessionId);
	const time = readTime(header, "startTime");
	chat.isSubagent = header.kind === undefined ? isAgentPrompt(asRows(header.messages)[0]) : header.kind === "subagent";
	const parent = chat.isSubagent ? (chat.folder ?? id) : null;
	chat.session = parent === id ? `${id}@${time}` : id;
	out.add({ kind: "session", place: { session: chat.session, thread: MAIN, time }, parent });
}

function readFields(fields: Row, chat: Chat, out: Output): void {
	const title = chat.isSubagent ? null : asText(fields.summary);
	if (title !== null) out.add({ kind: "session", place: { session: chat.session, thread: MAIN, time: null }, title });
	for (const message of asRows(fields.messages)) readMessage(message, chat, out);
}

function finishChat(chat: Readonly<Chat>, out: Output, path: string): void {
	const place = { session: chat.session, thread: MAIN, time: null };
	const projectFile = locateProjectFile(path);
	const project = projectFile !== null && existsSync(projectFile) ? readFileSync(projectFile, "utf8").trim() : null;
	out.add({ kind: "session", place, project });
	markUnbilled(chat, out);
	// Choosing a model, compressing the chat and searching the web are requests too.
	if (!chat.isSubagent && chat.reply !== null) out.add(describeUnstored(place, "routing"));
}
