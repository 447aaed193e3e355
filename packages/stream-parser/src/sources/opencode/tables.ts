import { parseLine, type Row } from "../json.js";
import type { DocumentOutput } from "../source.js";
import type { Message } from "./parts.js";
import { readSession } from "./session.js";
import { convertMessage } from "./v2.js";

export type Select = (query: string, ...values: unknown[]) => Iterable<Row>;

const SESSION = "id, parent_id as parentID, directory, title, version, time_created";

/** Where each generation keeps its messages and their parts. */
const V1 = { messages: "select id, data from message", parts: "part", order: "id" };
const V2 = { messages: "select id, type, data from session_message", parts: "session_part", order: "ordinal" };

/** OpenCode 2 copies the sessions of 1 into tables of its own, with less of their usage, and leaves the old ones be. */
export function readTables(select: Select, tables: Set<unknown>, out: DocumentOutput): void {
	const wanted = out.sessions ? [JSON.stringify([...out.sessions])] : [];
	const filter = out.sessions ? "where id in (select value from json_each(?))" : "";
	const listSessions = (table: string) =>
		Array.from(select(`select *, ${SESSION} from ${table} ${filter} order by time_created, id`, ...wanted));
	const moved = new Map((tables.has("session_v2") ? listSessions("session_v2") : []).map((row) => [row.id, row]));
	const older = tables.has("session") ? listSessions("session").filter(({ id }) => !moved.has(id)) : [];
	const hasV1 = tables.has("message") || !tables.has("session_message");

	function readMessages(session: unknown, generation: typeof V1, known?: Map<unknown, Message>): Map<unknown, Message> {
		const messages = new Map<unknown, Message>();
		for (const row of select(`${generation.messages} where session_id = ? order by time_created, id`, session)) {
			if (!known?.has(row.id)) messages.set(row.id, { info: { ...parseData(row, out), ...pickKeys(row) }, parts: [] });
		}
		if (messages.size === 0 || (generation === V2 && !tables.has(V2.parts))) return messages;
		const query = `select message_id as id, data from ${generation.parts} where session_id = ?`;
		for (const row of select(`${query} order by ${generation.parts}.${generation.order}`, session)) {
			messages.get(row.id)?.parts.push(parseData(row, out));
		}
		return messages;
	}

	for (const session of [...older, ...moved.values()]) {
		const first = hasV1 ? readMessages(session.id, V1) : new Map<unknown, Message>();
		// Some releases of 1 wrote each message to both tables, under two ids.
		const hasV2 = moved.has(session.id) || (first.size === 0 && tables.has("session_message"));
		const later = hasV2 ? Array.from(readMessages(session.id, V2, first).values(), convertMessage) : [];
		readSession(describeSession(session), [...first.values(), ...later], out);
	}
}

function describeSession(row: Row): Row {
	const { tokens_input: input, tokens_output: output, tokens_reasoning: reasoning } = row;
	const tokens = { input, output, reasoning, cache: { read: row.tokens_cache_read, write: row.tokens_cache_write } };
	return { ...row, tokens, time: { created: row.time_created } };
}

function pickKeys({ id, type }: Row): Row {
	return { id, type };
}

function parseData({ id, data }: Row, out: DocumentOutput): Row {
	const fields = parseLine(String(data))?.[0];
	if (fields === undefined) out.skip(`a row of message ${id} is not whole JSON`);
	return fields ?? {};
}
