import { crc32 } from "node:zlib";
import { groupBy } from "@fanmeter/events";
import type { DocumentPart } from "../source.js";
import { GENERATIONS, type Select } from "./tables.js";

/**
 * Each root session with its subagents. Parts are nearly all of a database, and too many to look at each time. They
 * change while their message is the session's last, and later only along with a message or the session's own row.
 */
export function splitTables(select: Select, tables: Set<unknown>): DocumentPart[] {
	const sessions = new Map<unknown, { parent: unknown; checksum: number; messages: number }>();
	for (const { sessions: table } of GENERATIONS.filter(({ sessions }) => tables.has(sessions))) {
		for (const row of select(`select * from ${table}`)) {
			const checksum = crc32(JSON.stringify(row), sessions.get(row.id)?.checksum);
			sessions.set(row.id, { parent: row.parent_id, checksum, messages: 0 });
		}
	}
	for (const { messages, parts } of GENERATIONS.filter(({ messages }) => tables.has(messages))) {
		for (const row of select(summariseMessages(messages, tables.has(parts) ? parts : null))) {
			const session = sessions.get(row.id);
			if (!session) continue;
			session.checksum = crc32(JSON.stringify(row), session.checksum);
			session.messages += row.messages as number;
		}
	}
	const findRoot = (id: unknown): unknown => {
		const line = new Set<unknown>();
		for (let step = id; sessions.has(step) && !line.has(step); step = sessions.get(step)?.parent) line.add(step);
		return [...line].at(-1);
	};
	return Array.from(
		groupBy([...sessions], ([id]) => findRoot(id)),
		([root, family]) => ({
			name: String(root),
			sessions: family.map(([id]) => String(id)),
			stamp: family.map(([, { checksum }]) => checksum),
			weight: family.reduce((sum, [, { messages }]) => sum + messages, 1),
		}),
	);
}

function summariseMessages(messages: string, parts: string | null): string {
	const sums = `select session_id as id, count(*) as messages, total(time_updated) as times,
		total(octet_length(data)) as bytes, max(id) as last from ${messages} not indexed group by session_id`;
	if (parts === null) return sums;
	return `select *, (select total(octet_length(data)) from ${parts} where message_id = last) as parts from (${sums})`;
}
