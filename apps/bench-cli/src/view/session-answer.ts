import {
	explainTrace,
	findOpenAgents,
	growBill,
	joinTraces,
	listRunning,
	markRunning,
	type OpenAgents,
	type Trace,
	traceRun,
} from "@fanmeter/analysis";
import type { SessionReading } from "@fanmeter/analysis/node";
import { type Bucket, meter, type Pricer, subtotalOf } from "@fanmeter/metering";
import type { ProgressAnswer, SessionAnswer } from "@fanmeter/viewer/app";
import { withoutText } from "@fanmeter/viewer/share";
import { traceLatest } from "./latest-steps.js";

let readings = 0;

/** One reading of a session, as its page shows it. Only the time can change that, by ending what was running. */
export class SessionAnswers {
	readonly reading: SessionReading;
	readonly #number = ++readings;
	readonly #pricer: Pricer;
	readonly #latest: { trace: Trace; open: OpenAgents }[];

	constructor(reading: SessionReading, pricer: Pricer) {
		this.reading = reading;
		this.#pricer = pricer;
		this.#latest = reading.runs.map((run) => {
			const trace = traceLatest(run);
			return { trace, open: findOpenAgents(trace, run.priced.session) };
		});
	}

	/** Changes whenever the answers do. */
	version(now: number): string {
		return `${this.#number} ${this.#latest.map(({ open }) => listRunning(open, now).length)}`;
	}

	progress(now: number): ProgressAnswer {
		const { by_thread } = meter(this.reading.runs.map(({ priced }) => subtotalOf(priced)));
		return {
			reading: this.#number,
			trace: this.#join(
				this.#latest.map(({ trace }) => trace),
				now,
			),
			subagentSpend: by_thread.subagent as Bucket,
		};
	}

	whole(now: number): SessionAnswer {
		const traces = this.reading.runs.map(({ tree, priced }) =>
			explainTrace(traceRun(tree, priced), priced, this.#pricer),
		);
		const { causes = [], ...trace } = this.#join(traces, now);
		return { reading: this.#number, trace, bill: growBill(causes) };
	}

	/** The run that has an agent, and its id there. A trace of several runs numbers them in order of their start. */
	findAgent(id: string): { run: SessionReading["runs"][number] | undefined; agentId: string } {
		const start = (at: number): number => this.#latest[at]?.trace.runs[0]?.started_at ?? 0;
		const order = [...this.#latest.keys()].sort((a, b) => start(a) - start(b));
		const [, number = "1", agentId = id] = (order.length > 1 && /^(\d+)\/(.*)$/s.exec(id)) || [];
		return { run: this.reading.runs[order[Number(number) - 1] ?? -1], agentId };
	}

	/** A file of events has its text at hand, and the page asks for that when it shows it. */
	#join(traces: Trace[], now: number): Trace {
		const marked = traces.map((trace, at) => markRunning(trace, this.#latest[at]?.open ?? new Map(), now));
		const trace = withoutText(joinTraces(marked));
		return { ...trace, warnings: [...this.reading.warnings, ...trace.warnings] };
	}
}
