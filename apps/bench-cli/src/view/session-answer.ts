import { randomUUID } from "node:crypto";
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
import type { SessionAnswer } from "@fanmeter/viewer/app";
import { withoutText } from "@fanmeter/viewer/share";

/** One reading of a session, as its page shows it. Only the time can change that, by ending what was running. */
export class SessionAnswers {
	readonly reading: SessionReading;
	readonly #id = randomUUID();
	readonly #runs: { trace: Trace; open: OpenAgents }[];

	constructor(reading: SessionReading, pricer: Pricer) {
		this.reading = reading;
		this.#runs = reading.runs.map(({ tree, priced }) => {
			// A file of events has its text at hand, and the page asks for that when it shows it.
			const trace = withoutText(explainTrace(traceRun(tree, priced), priced, pricer));
			return { trace, open: findOpenAgents(trace, priced.session) };
		});
	}

	/** Changes whenever the answer does. */
	version(now: number): string {
		return `${this.#id} ${this.#runs.map(({ open }) => listRunning(open, now).length)}`;
	}

	answer(now: number): SessionAnswer {
		const { causes = [], ...trace } = joinTraces(this.#runs.map(({ trace, open }) => markRunning(trace, open, now)));
		const { by_thread } = meter(this.reading.runs.map(({ priced }) => subtotalOf(priced)));
		return {
			trace: { ...trace, warnings: [...this.reading.warnings, ...trace.warnings] },
			bill: growBill(causes),
			subagentSpend: by_thread.subagent as Bucket,
		};
	}

	/** The run that has an agent, and its id there. A trace of several runs numbers them in order of their start. */
	findAgent(id: string): { run: SessionReading["runs"][number] | undefined; agentId: string } {
		const runs = this.reading.runs.toSorted((a, b) => (a.tree.started_at ?? 0) - (b.tree.started_at ?? 0));
		const [, number = "1", agentId = id] = (runs.length > 1 && /^(\d+)\/(.*)$/s.exec(id)) || [];
		return { run: runs[Number(number) - 1], agentId };
	}
}
