import { type AgentFloor, type FloorSample, type SubagentSummary, summariseSubagents } from "@fanmeter/analysis";
import { groupBy, promptTokens, type RunTree } from "@fanmeter/events";
import { costOfUsage, createPricer, type Pricer, priceRun } from "@fanmeter/metering";
import { warnOfEstimate } from "@fanmeter/metering/figures";
import { type Interval, median, medianInterval } from "@fanmeter/stats";
import type { Warning } from "../input.js";
import { sumKnown } from "../sum-known.js";

const FIGURES = [
	"prompt_tokens",
	"cache_creation_input_tokens",
	"cache_read_input_tokens",
	"exploration_tokens",
	"exploration_seconds",
	"floor_tokens",
	"carried_usd",
	"start_tokens",
	"cost_usd",
] as const satisfies (keyof AgentFloor)[];

/** Medians over agents. Each is taken alone, so they need not add up. */
export interface Floor extends AgentFloor {
	agents: number;
	/** The sample behind the exploration figures. */
	editing_agents: number;
	/** The model that most of them ran on. */
	model: string;
	/** Of each median. Null under six agents. */
	intervals: Record<keyof AgentFloor, Interval | null>;
}

export interface FloorReport {
	simulated: boolean;
	/** Null when there is no subagent to measure. */
	all: Floor | null;
	by_agent_type: Record<string, Floor>;
	warnings: Warning[];
}

/** Measures the spawn floor F of each type of subagent in these runs. */
export function measureFloor(runs: readonly RunTree[], options: { pricer?: Pricer } = {}): FloorReport {
	const meter = new FloorMeter(options);
	for (const run of runs) meter.add(run);
	return meter.report();
}

/** `measureFloor` for a history too large to hold: it keeps a few figures of each subagent, and none of the runs. */
export class FloorMeter {
	readonly #pricer: Pricer;
	readonly #samples = new Map<string, FloorSample>();
	#unseen = 0;
	readonly #estimates = new Set<string>();
	#simulated = false;

	constructor({ pricer = createPricer() }: { pricer?: Pricer } = {}) {
		this.#pricer = pricer;
	}

	add(run: RunTree): void {
		this.addSummary(summariseSubagents(priceRun(run, this.#pricer), this.#pricer));
	}

	addSummary({ simulated, subagents, floors, estimates }: SubagentSummary): void {
		for (const estimate of estimates) this.#estimates.add(estimate);
		this.#simulated ||= simulated;
		this.#unseen += subagents - floors.length;
		// An agent that two runs hold counts once.
		for (const sample of floors) this.#samples.set(sample.first_request_id, sample);
	}

	/** Each agent's start costs what it was billed or, with `model`, what it would cost on that one today. */
	report({ model }: { model?: string } = {}): FloorReport {
		const billed = [...this.#samples.values()];
		const samples = model === undefined ? billed : billed.map((sample) => priceOn(model, sample, this.#pricer));
		const estimates =
			model === undefined ? [...this.#estimates] : [this.#pricer.ratesFor({ model })?.estimate ?? []].flat();
		const byType = [...groupBy(samples, ({ agent_type }) => agent_type)].sort(([, a], [, b]) => b.length - a.length);
		return {
			simulated: this.#simulated,
			all: samples.length > 0 ? summarise(samples) : null,
			by_agent_type: Object.fromEntries(byType.map(([type, group]) => [type, summarise(group)])),
			warnings: [...listWarnings(samples.length + this.#unseen, samples), ...estimates.map(warnOfEstimate)],
		};
	}
}

function priceOn(model: string, sample: FloorSample, pricer: Pricer): FloorSample {
	const costs = sample.billed.map((usage) => {
		const rates = pricer.ratesFor({ model, promptTokens: promptTokens(usage) });
		return rates && costOfUsage(usage, rates);
	});
	return { ...sample, floor: { ...sample.floor, cost_usd: sumKnown(costs) } };
}

function summarise(samples: FloorSample[]): Floor {
	const known = (figure: keyof AgentFloor): number[] => samples.flatMap(({ floor }) => floor[figure] ?? []);
	const each = <Value>(summary: (values: number[]) => Value): Record<string, Value | null> =>
		Object.fromEntries(FIGURES.map((figure) => [figure, known(figure).length > 0 ? summary(known(figure)) : null]));
	const [commonest] = [...groupBy(samples, ({ model }) => model)].sort(([, a], [, b]) => b.length - a.length);
	return {
		agents: samples.length,
		editing_agents: known("exploration_tokens").length,
		model: commonest?.[0] ?? "",
		...each(median),
		intervals: each(medianInterval),
	} as Floor;
}

function listWarnings(subagents: number, samples: FloorSample[]): Warning[] {
	const warnings: Warning[] = [];
	if (subagents === 0) {
		warnings.push({
			code: "no-subagents",
			message: "These runs have no subagents, so there is no floor to measure. Give runs that delegated.",
		});
	}
	if (samples.length < subagents) {
		const message = `The first request of ${subagents - samples.length} of ${subagents} subagents is not on record, so they are left out.`;
		warnings.push({ code: "first-request-missing", message });
	}
	const unpriced = new Set(samples.filter(({ floor }) => floor.cost_usd === null).map(({ model }) => model));
	if (unpriced.size > 0) {
		warnings.push({
			code: "unpriced-model",
			message: `No price is known for ${[...unpriced].join(", ")}, so the dollars leave those agents out.`,
		});
	}
	return warnings;
}
