import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "libsql";
import { bill, type Truth } from "../meter/history.js";
import { createRandom } from "../meter/random.js";

const SUBAGENTS = [
	["explore", "claude-haiku-4-5"],
	["general", "claude-sonnet-4-6"],
] as const;

/** The columns and indexes of OpenCode 1.19 that any reader uses. */
const TABLES = `
	create table session (id text primary key, project_id text, parent_id text, directory text, title text, version text,
		time_created integer, time_updated integer);
	create table message (id text primary key, session_id text, time_created integer, time_updated integer, data text);
	create table part (id text primary key, message_id text, session_id text, time_created integer, time_updated integer, data text);
	create index message_session_time_created_id_idx on message (session_id, time_created, id);
	create index part_message_id_id_idx on part (message_id, id);
	create index part_session_idx on part (session_id);
	create index session_parent_idx on session (parent_id);`;

export interface OpenCodeHistory {
	truth: Truth;
	/** Adds one reply to the last session, as OpenCode would. */
	addReply(): void;
	close(): void;
}

/** Writes a seeded database until its rows have `bytes`, and keeps it open. */
export function writeOpenCodeHistory(path: string, bytes: number): OpenCodeHistory {
	const { below, around, hex, text } = createRandom();
	const truth: Truth = new Map();
	mkdirSync(dirname(path), { recursive: true });
	const database = new Database(path);
	database.exec(`pragma synchronous = off; ${TABLES} begin`);
	const insertSession = database.prepare("insert into session values (?, 'p', ?, ?, ?, '1.19.5', ?, ?)");
	const insertMessage = database.prepare("insert into message values (?, ?, ?, ?, ?)");
	const insertPart = database.prepare("insert into part values (?, ?, ?, ?, ?, ?)");
	const touchSession = database.prepare("update session set time_updated = ? where id = ?");
	let [now, serial, written] = [Date.UTC(2026, 6, 1), 0, 0];
	const nextId = (prefix: string): string => `${prefix}_${(serial++).toString(16).padStart(12, "0")}${hex(14)}`;

	function addMessage(session: string, info: object, parts: object[]): void {
		now += around(8000, 1);
		const id = nextId("msg");
		const data = JSON.stringify({ ...info, time: { created: now, completed: now + 3000 } });
		insertMessage.run([id, session, now, now, data]);
		written += data.length;
		for (const part of parts.map((part) => JSON.stringify(part))) {
			insertPart.run([nextId("prt"), id, session, now, now, part]);
			written += part.length;
		}
		touchSession.run([now, session]);
	}

	function addReply(session: string, agent: string, modelID: string, turn: number, call: object): void {
		const cache = { read: 15_000 + ((turn * 896) % 140_000), write: around(1500, 1) };
		const [input, output] = [3, around(300, 1)];
		const tokens = { total: input + output + cache.read + cache.write, input, output, reasoning: 0, cache };
		bill(truth, agent, {
			input_tokens: input,
			cache_creation_input_tokens: cache.write,
			cache_read_input_tokens: cache.read,
			output_tokens: output,
		});
		const info = { role: "assistant", agent, cost: 0, tokens, modelID, providerID: "anthropic", finish: "tool-calls" };
		addMessage(session, info, [
			{ snapshot: hex(40), type: "step-start" },
			{ type: "text", text: text(150) },
			call,
			{ reason: "tool-calls", snapshot: hex(40), type: "step-finish", tokens, cost: 0 },
		]);
	}

	function call(tool: string, input: object, metadata: object = {}): object {
		const state = { status: "completed", input, output: text(2000), metadata, time: { start: now, end: now + 50 } };
		return { type: "tool", tool, callID: `toolu_${hex(24)}`, state };
	}

	const readFile = (): object => call("read", { filePath: `/src/file${below(300)}.ts` }, { preview: text(500) });

	function addSession(parent: string | null, agent: string, model: string, turns: number): string {
		const id = nextId("ses");
		const title = parent === null ? "New session - 2026-07-01" : `Look around (@${agent} subagent)`;
		insertSession.run([id, parent, `/src/service${below(12)}`, title, now, now]);
		for (let turn = 0; turn < turns; turn++) {
			if (turn === 0 || (parent === null && below(12) === 0))
				addMessage(id, { role: "user" }, [{ type: "text", text: text(200) }]);
			const [type, childModel] = (parent === null && below(16) === 0 && SUBAGENTS[below(SUBAGENTS.length)]) || [];
			const sessionId = type && childModel && addSession(id, type, childModel, around(11, 0.6));
			const spawn = { description: "Look around", prompt: "Find the queue.", subagent_type: type };
			addReply(id, agent, model, turn, sessionId ? call("task", spawn, { sessionId }) : readFile());
		}
		return id;
	}

	let last = "";
	while (written < bytes) last = addSession(null, "main", "claude-opus-4-6", around(80, 1));
	database.exec("commit; pragma journal_mode = wal");
	return {
		truth,
		addReply: () => addReply(last, "main", "claude-opus-4-6", 0, readFile()),
		close: () => database.close(),
	};
}
