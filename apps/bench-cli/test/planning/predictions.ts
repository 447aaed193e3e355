import type { RunTree } from "@fanmeter/events";
import { createPricer, priceRun, type Rates } from "@fanmeter/metering";
import { measureFloor, type PlanOptions, planSlices } from "@fanmeter/planner";
import { DEFAULT_PROFILE } from "@fanmeter/simulator";
import { MODEL, runPlan, SLICES } from "./engine-run.js";

export const RATES = createPricer().ratesFor({ model: MODEL }) as Rates;

const TASK_TOKENS = 10;

const CASES: Record<string, Partial<PlanOptions>> = {
	"no price of time": {},
	"$0.02 a minute": { usdPerMinute: 0.02 },
	"$5 a minute": { usdPerMinute: 5 },
	"$5 a minute, two at once": { usdPerMinute: 5, maxParallel: 2 },
};

export interface Comparison {
	name: string;
	agents: number;
	waves: number;
	predicted: { seconds: number; usd: number };
	simulated: { seconds: number; usd: number };
}

/**
 * Takes the floor and each slice's seconds from a pilot run of one agent a slice, as a user would.
 * Then predicts other layouts, and runs each with other noise. Seconds are scaled back to speed 1.
 */
export async function comparePredictions(speed: number): Promise<Comparison[]> {
	const scale = Number.isFinite(speed) ? speed / 1000 : 0;
	const secondsOf = ({ started_at, ended_at }: Pick<RunTree, "started_at" | "ended_at">): number =>
		((ended_at ?? 0) - (started_at ?? 0)) * scale;

	const pilot = await runPlan(
		{ groups: SLICES.map(({ id }) => [id]), waves: SLICES.map((_, group) => [group]) },
		{ speed, seed: 1 },
	);
	const measured = measureFloor([pilot]).all;
	// An agent's last request only says that it is done, which belongs to the agent and not to its slice.
	const slices = SLICES.map((slice) => {
		const agent = pilot.agents.find(({ goal }) => goal === slice.id);
		const last = pilot.requests.findLast(({ agent_id }) => agent_id === agent?.id);
		return { ...slice, seconds: secondsOf({ started_at: agent?.started_at ?? 0, ended_at: last?.started_at ?? 0 }) };
	});
	const overhead = (secondsOf(pilot) - slices.reduce((sum, { seconds }) => sum + seconds, 0)) / slices.length;
	// A further agent in a wave costs the parent only the time to write its task. The rest is paid once a wave.
	const spawnSeconds = Math.min(overhead, TASK_TOKENS / DEFAULT_PROFILE.outputTokensPerSecond);
	const floor = {
		tokens: measured?.start_tokens,
		usd: measured?.cost_usd ?? undefined,
		spawnSeconds,
		startSeconds: overhead - spawnSeconds,
	};

	const comparisons: Comparison[] = [];
	for (const [name, options] of Object.entries(CASES)) {
		const plan = planSlices({ slices }, { rates: RATES, floor, ...options });
		const run = await runPlan(plan, { speed, seed: 2 + comparisons.length });
		comparisons.push({
			name,
			agents: plan.groups.length,
			waves: plan.waves.length,
			predicted: { seconds: plan.predicted.plan.seconds, usd: plan.predicted.plan.cost_usd },
			simulated: { seconds: secondsOf(run), usd: priceRun(run, createPricer()).total.cost_usd },
		});
	}
	return comparisons;
}
