import type { EventOf, RunEvent } from "@fanmeter/events";

type Body<Event = RunEvent> = Event extends RunEvent
	? Omit<Event, "seq" | "time" | "run_id" | "agent_id"> & { time?: number }
	: never;

export type Ending = Pick<EventOf<"run.finished">, "status" | "reply" | "error">;

/** One outermost call of the SDK, with the calls that its tools made. It ends when the last of them does. */
export class RecordedRun {
	readonly #callIds = new Set<string>();
	#seq = 0;
	#working = 0;
	#ending: Ending | undefined;
	#label: { simulated?: true } = {};

	constructor(
		readonly id: string,
		readonly sessionId: string | undefined,
		private readonly write: (event: RunEvent) => void,
	) {}

	get isOpen(): boolean {
		return this.#working > 0;
	}

	emit(agent_id: string, body: Body): void {
		if (body.type === "run.started" && body.simulated) this.#label = { simulated: true };
		this.#seq += 1;
		this.write({ seq: this.#seq, time: Date.now(), run_id: this.id, agent_id, ...body });
	}

	/** Some endpoints number each reply's calls from zero. */
	claimCallId(given: string): string {
		const id = this.#callIds.has(given) ? `${given}~${this.#callIds.size}` : given;
		this.#callIds.add(id);
		return id;
	}

	join(): void {
		this.#working += 1;
	}

	leave(agentId: string, ending: Ending): void {
		this.#working -= 1;
		if (agentId === this.id) this.#ending = ending;
		if (!this.isOpen && this.#ending) this.emit(this.id, { type: "run.finished", ...this.#ending, ...this.#label });
	}
}
