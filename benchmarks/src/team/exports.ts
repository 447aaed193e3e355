import { randomBytes, randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { isStandIn, type Session } from "@fanmeter/events";
import { EXPORT_VERSION, labelSessions, writeLine } from "@fanmeter/stream-parser/export";

const HOUR_MS = 3_600_000;

const countRequests = ({ agents }: Session): number => agents.reduce((sum, { records }) => sum + records.length, 0);

/** Writes one export a person, each of copies of the sessions under new ids. Returns how many requests and sessions they hold. */
export function writeTeam(
	folder: string,
	sessions: Session[],
	people: number,
	requestsEach: number,
): { requests: number; sessions: number } {
	mkdirSync(folder);
	const written = { requests: 0, sessions: 0 };
	for (let person = 1; person <= people; person++) {
		const user = `person-${person}`;
		const lines = [`${JSON.stringify({ fanmeter_export: EXPORT_VERSION, detail: "none", key_id: "none" })}\n`];
		while (written.requests < person * requestsEach) {
			const round = Math.floor(lines.length / sessions.length);
			const copy = copySession(sessions[written.sessions % sessions.length] as Session, user, round * 5 * HOUR_MS);
			lines.push(...labelSessions([copy]).map((label) => writeLine(label, copy)));
			written.requests += countRequests(copy);
			written.sessions += 1;
		}
		appendFileSync(join(folder, `${user}.jsonl`), lines.join(""));
	}
	return written;
}

/** Ids are as long and as random as real ones, since they are a third of a file. */
function copySession(session: Session, user: string, laterMs: number): Session {
	const id = randomUUID();
	const pool = randomBytes(18 * (countRequests(session) + 1)).toString("base64url");
	const ids = new Map<string, string>();
	const rename = (old: string): string => {
		const random = pool.slice(ids.size * 24, ids.size * 24 + 24) || randomUUID();
		if (!ids.has(old)) ids.set(old, `msg_${random}${isStandIn(old) ? ":last" : ""}`);
		return ids.get(old) as string;
	};
	const move = <Row extends { request_id?: string }>(row: Row): Row => {
		const moved: Record<string, unknown> = { ...row };
		if (row.request_id) moved.request_id = rename(row.request_id);
		for (const key in moved)
			if (typeof moved[key] === "number" && (key === "time" || key.endsWith("_at"))) moved[key] += laterMs;
		return moved as Row;
	};
	const agents = session.agents.map((agent) => ({
		...move({ ...agent, request_id: undefined }),
		records: agent.records.map((record) => move({ ...record, session_id: id })),
		calls: agent.calls.map(move),
		arrivals: agent.arrivals.map(move),
		spawn: agent.spawn && move(agent.spawn),
	}));
	const statements = session.statements.map((one) => ({ ...one, covers: one.covers.map(rename) }));
	return { ...session, id, user, agents, statements: statements.filter(({ inherited }) => !inherited) };
}
