import type { RunEvent } from "@fanmeter/events";

type Body<Event> = Event extends RunEvent ? Omit<Event, "seq" | "time" | "run_id" | "agent_id"> : never;

/** Numbers a run's events, and holds them until they are taken. */
export class EventLog {
	runId = "run";
	#events: RunEvent[] = [];
	#seq = 0;

	add(agentId: string, time: number | null, body: Body<RunEvent>): void {
		this.#events.push({ seq: ++this.#seq, time, run_id: this.runId, agent_id: agentId, ...body });
	}

	take(): RunEvent[] {
		const events = this.#events;
		this.#events = [];
		return events;
	}
}
