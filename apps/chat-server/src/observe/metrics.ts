import type { RunEvent } from "@fanmeter/events";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

/** /metrics is open to anyone, so no label ever holds a user's name, an id or a path as it was sent. */
export class Metrics {
	readonly registry = new Registry();
	readonly requests = new Histogram({
		...this.#named("http_request_seconds", "Time to answer a request. A stream counts until it ends"),
		labelNames: ["method", "route", "status"],
	});
	readonly commits = new Histogram({
		...this.#named("journal_commit_seconds", "Time to store one group of events"),
		buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1],
	});
	readonly activeRuns = new Gauge(this.#named("runs_active", "Runs that this server is working on"));
	readonly openStreams = new Gauge(this.#named("streams_open", "Event streams, exports and completions being sent"));
	readonly resumedRuns = new Counter(this.#named("runs_resumed_total", "Runs taken up part way through"));
	readonly fencedRuns = new Counter(this.#named("runs_fenced_total", "Runs dropped because another worker has them"));
	readonly events = new Counter(this.#named("events_total", "Events stored"));
	readonly #cost = new Counter(this.#named("cost_usd_total", "Dollars spent on model calls"));
	readonly #tokens = new Counter({ ...this.#named("tokens_total", "Tokens billed"), labelNames: ["class"] });
	readonly #finished = new Counter({ ...this.#named("runs_finished_total", "Runs finished"), labelNames: ["status"] });

	constructor({ simulated }: { simulated: boolean }) {
		this.registry.setDefaultLabels({ simulated: String(simulated) });
		collectDefaultMetrics({ register: this.registry });
	}

	countOutcomes(events: RunEvent[]): void {
		for (const event of events) {
			if (event.type === "run.finished") this.#finished.inc({ status: event.status });
			if (!("record" in event && event.record)) continue;
			this.#cost.inc(event.record.cost_usd ?? 0);
			for (const [name, count] of Object.entries(event.record.usage)) {
				this.#tokens.inc({ class: name.replace(/_tokens$/, "") }, count);
			}
		}
	}

	#named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
		return { name: `fanmeter_${name}`, help, registers: [this.registry] };
	}
}
