import type { RunEvent, Session } from "@fanmeter/events";

export interface Run {
	events: RunEvent[];
	session: Session;
}
