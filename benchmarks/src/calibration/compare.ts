import { costOfUsage, createPricer, type Rates } from "@fanmeter/metering";
import { DEFAULT_PROFILE } from "@fanmeter/simulator";
import { median } from "@fanmeter/stats";
import { ARMS, publishedRuns, type Run, type SimulatedRun, simulateRuns } from "./corpus.js";

const TARGET = 0.15;

/** Runs the frozen profile, and prints its ratios of medians beside the published ones. */
export function compareWithPublished(units: number): void {
	const [published, simulated] = [publishedRuns(units), simulateRuns(units, DEFAULT_PROFILE)];
	const repriced = simulated.map((run) => ({ ...run, cost: costWithHourLongParent(run) }));
	const row = (figure: string, field: "wall" | "context" | "cost", ours: Run[]): object => {
		const [theirs, mine] = [summarise(published, field), summarise(ours, field)];
		const gap = mine.ratio / theirs.ratio - 1;
		return {
			figure,
			published: theirs.text,
			simulated: mine.text,
			gap: `${(100 * gap).toFixed(1)}%`,
			target: Math.abs(gap) <= TARGET ? "met" : "MISSED",
		};
	};
	console.log(
		`\n${units} units, fan-out over inline. Target: within 15%. Load average ${simulated[0]?.load.toFixed(1)}.`,
	);
	console.table([
		row("wall", "wall", simulated),
		row("tokens", "context", simulated),
		row("cost, as billed", "cost", simulated),
		row("cost, parent at the 1-hour price", "cost", repriced),
	]);
}

function summarise(runs: Run[], field: "wall" | "context" | "cost"): { ratio: number; text: string } {
	const [fanout = 0, inline = 0] = ARMS.map((arm) =>
		median(runs.filter((run) => run.arm === arm).map((run) => run[field])),
	);
	const show = (value: number): string => value.toFixed({ wall: 1, context: 0, cost: 3 }[field]);
	return { ratio: fanout / inline, text: `${(fanout / inline).toFixed(3)} (${show(fanout)} / ${show(inline)})` };
}

/** The published dollars imply that the parent wrote for an hour, which this release cannot be told to do alone. */
function costWithHourLongParent({ ledger }: SimulatedRun): number {
	const pricer = createPricer();
	return ledger.reduce((total, { model, agent_id, usage }) => {
		const rates = pricer.ratesFor({ model }) as Rates;
		return total + costOfUsage(usage, agent_id === null ? { ...rates, cache_write_5m: rates.cache_write_1h } : rates);
	}, 0);
}
