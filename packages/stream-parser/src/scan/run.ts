import type { RunEvent, Session } from "@fanmeter/events";

export interface Run {
	events: RunEvent[];
	session: Session;
	/** Given where `events` lack their text. It gives them with one agent's, or null if no file holds any. */
	readAgent?(agentId: string): Promise<RunEvent[] | null>;
}
