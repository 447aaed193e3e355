import type { RunTree } from "@fanmeter/events";
import { createPricer, type Pricer } from "@fanmeter/metering";
import { type Interval, median, medianInterval } from "@fanmeter/stats";
import type { Warning } from "../input.js";
import { groupBy } from "../lists.js";
import { subagentsOf } from "../subagents.js";
import { type AgentFloor, floorOf } from "./agent-floor.js";

const FIGURES = [
	"prompt_tokens",
	"cache_creation_input_tokens",
	"cache_read_input_tokens",
	"exploration_tokens",
	"exploration_seconds",
	"floor_tokens",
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

interface Sample {
	type: string;
	model: string;
	floor: AgentFloor;
}

/** Measures the spawn floor F of each type of subagent in these runs. */
export function measureFloor(
	runs: readonly RunTree[],
	{ pricer = createPricer() }: { pricer?: Pricer } = {},
): FloorReport {
	const subagents = runs.flatMap(subagentsOf);
	// A forked or resumed session holds copies of its earlier agents.
	const distinct = [...groupBy(subagents, (agent) => agent.requests[0]?.id ?? agent).values()].map(([agent]) => agent);
	const samples = distinct.flatMap((agent): Sample[] => {
		const floor = floorOf(agent, pricer);
		return floor ? [{ type: agent.node.agent_type, model: agent.requests[0]?.record.model ?? "", floor }] : [];
	});
	const byType = [...groupBy(samples, ({ type }) => type)].sort(([, a], [, b]) => b.length - a.length);
	return {
		simulated: runs.some((run) => run.simulated),
		all: samples.length > 0 ? summarise(samples) : null,
		by_agent_type: Object.fromEntries(byType.map(([type, group]) => [type, summarise(group)])),
		warnings: listWarnings(distinct.length, samples),
	};
}

function summarise(samples: Sample[]): Floor {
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

function listWarnings(subagents: number, samples: Sample[]): Warning[] {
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
