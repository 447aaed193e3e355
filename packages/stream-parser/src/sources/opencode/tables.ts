import { parseLine, type Row } from "../json.js";
import type { DocumentOutput } from "../source.js";
import type { Message } from "./parts.js";
import { pickParts } from "./pick-parts.js";
import { readSession } from "./session.js";
import { convertMessage } from "./v2.js";

export type Select = (query: string, ...values: unknown[]) => Iterable<Row>;

/** Where each generation keeps its sessions, their messages and their parts. */
const V1 = { sessions: "session", messages: "message", type: "''", parts: "part", order: "id" };
const V2 = {
	sessions: "session_v2",
	messages: "session_message",
	type: "type",
	parts: "session_part",
	order: "ordinal",
};
export const GENERATIONS = [V1, V2];

const SESSION = "*, parent_id as parentID, directory, title, version, time_created";

/** OpenCode 2 copies the sessions of 1 into tables of its own, with less of their usage, and leaves the old ones be. */
export function readTables(select: Select, tables: Set<unknown>, out: DocumentOutput): void {
	const wanted = out.sessions ? [JSON.stringify([...out.sessions])] : [];
	const filter = out.sessions ? "where id in (select value from json_each(?))" : "";
	const listSessions = (table: string) =>
		Array.from(select(`select ${SESSION} from ${table} ${filter} order by time_created, id`, ...wanted));
	const moved = new Map((tables.has("session_v2") ? listSessions("session_v2") : []).map((row) => [row.id, row]));
	const older = tables.has("session") ? listSessions("session").filter(({ id }) => !moved.has(id)) : [];
	const hasV1 = tables.has("message") || !tables.has("session_message");

	function readMessages(session: unknown, generation: typeof V1, known?: Map<unknown, Message>): Map<unknown, Message> {
		const messages = new Map<unknown, Message>();
		const check = (fields: Row | undefined, id: unknown): Row => {
			if (fields === undefined) out.skip(`a row of message ${id} is not whole JSON`);
			return fields ?? {};
		};
		const stored = selectRows(select, generation.messages, `time_created, id, ${generation.type}`, session);
		for (const row of stored.rows) {
			const { id, type } = row;
			if (known?.has(id)) continue;
			messages.set(id, { info: Object.assign(check(parse(stored.lines, row), id), { id, type }), parts: [] });
		}
		if (messages.size === 0 || (generation === V2 && !tables.has(V2.parts))) return messages;
		const { lines, rows } = selectRows(select, generation.parts, `${generation.order}, message_id, null`, session);
		const picked = generation === V1 ? pickParts(lines, out.detail) : undefined;
		for (const row of rows) {
			messages.get(row.id)?.parts.push(check(picked ? picked.get(row.start) : parse(lines, row), row.id));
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
	return Object.assign(row, { tokens, time: { created: row.time_created } });
}

interface StoredRow {
	order: string | number;
	/** Its message's. */
	id: string;
	type: unknown;
	/** Where its data lies in the joined lines. */
	start: number;
	end: number;
}

/**
 * A session's rows in order. `columns` gives their order, id and type. SQLite joins their data into one value, since
 * handing each row over takes longer than reading it, and it would sort them by copying their data.
 */
function selectRows(
	select: Select,
	table: string,
	columns: string,
	session: unknown,
): { lines: Buffer; rows: StoredRow[] } {
	const query = `select json_group_array(json_array(${columns}, octet_length(data))) as keys,
		cast(group_concat(ifnull(data, ''), char(10)) as blob) as data from ${table} where session_id = ?`;
	const [{ keys, data } = {}] = select(query, session);
	let next = 0;
	const rows = (JSON.parse(keys as string) as [string, string, unknown, number][]).map(([order, id, type, length]) => {
		const start = next;
		next += length + 1;
		return { order, id, type, start, end: next - 1 };
	});
	rows.sort((a, b) => compare(a.order, b.order) || compare(a.id, b.id));
	return { lines: Buffer.from((data ?? new ArrayBuffer(0)) as ArrayBuffer), rows };
}

function compare(a: string | number, b: string | number): number {
	return Number(a > b) - Number(a < b);
}

function parse(lines: Buffer, { start, end }: StoredRow): Row | undefined {
	return parseLine(lines.toString(undefined, start, end))?.[0];
}
