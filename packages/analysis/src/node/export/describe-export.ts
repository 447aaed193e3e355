import type { Session } from "@fanmeter/events";

/** Every text of an export, by what it is. All else in it is a count, a size or a time. */
const TEXTS = {
	users: ({ user }) => [user],
	clients: ({ source }) => [source],
	projects: ({ project, repository }) => [project, repository],
	models: ({ agents, statements }) =>
		[...agents.flatMap(({ records }) => records), ...statements.flatMap(({ totals }) => totals)].map(
			({ model }) => model,
		),
	efforts: ({ agents }) => agents.flatMap(({ records }) => records.map(({ effort }) => effort)),
	agent_types: ({ agents }) => agents.map(({ agent_type }) => agent_type),
	tools: (session) => [...listCalls(session).map(({ name }) => name), ...listParts(session, "tool")],
	skills: (session) => [...listCalls(session).map(({ skill }) => skill), ...listParts(session, "skill")],
	additions: (session) => [
		...session.agents.flatMap(({ arrivals }) => arrivals.map(({ name }) => name)),
		...listParts(session, "system"),
	],
	programs: (session) => listCalls(session).map(({ action }) => action?.program),
	commands: (session) => listCalls(session).map(({ command }) => command),
	paths: (session) => [
		...listCalls(session).flatMap(({ paths = [], action }) => [...paths, ...(action?.files ?? [])]),
		...listParts(session, "memory"),
	],
	session_ids: ({ id }) => [id],
	agent_ids: ({ agents }) => agents.map(({ id }) => id),
	request_ids: ({ agents }) => agents.flatMap(({ records }) => records.map(({ request_id }) => request_id)),
} satisfies Record<string, (session: Session) => (string | null | undefined)[]>;

export type TextKind = keyof typeof TEXTS;

export interface ExportContents {
	sessions: number;
	requests: number;
	first_time: number | null;
	last_time: number | null;
	/** Each distinct text, in order. */
	texts: Record<TextKind, string[]>;
}

export function describeSessions(sessions: Iterable<Session>): ExportContents {
	const seen = (Object.keys(TEXTS) as TextKind[]).map((kind) => ({ kind, texts: new Set<string>() }));
	const counts: Omit<ExportContents, "texts"> = { sessions: 0, requests: 0, first_time: null, last_time: null };
	for (const session of sessions) {
		counts.sessions += 1;
		for (const { time } of session.agents.flatMap(({ records }) => records)) {
			counts.requests += 1;
			if (time === null) continue;
			counts.first_time = Math.min(time, counts.first_time ?? time);
			counts.last_time = Math.max(time, counts.last_time ?? time);
		}
		for (const { kind, texts } of seen) for (const text of TEXTS[kind](session)) if (text) texts.add(text);
	}
	const texts = Object.fromEntries(seen.map(({ kind, texts }) => [kind, [...texts].sort()]));
	return { ...counts, texts: texts as ExportContents["texts"] };
}

function listCalls({ agents }: Session): Session["agents"][number]["calls"] {
	return agents.flatMap(({ calls }) => calls);
}

function listParts({ agents }: Session, wanted: string): string[] {
	const parts = agents.flatMap(({ arrivals }) => arrivals.flatMap(({ parts = [] }) => parts));
	return parts.flatMap(({ kind, name }) => (kind === wanted ? name : []));
}
