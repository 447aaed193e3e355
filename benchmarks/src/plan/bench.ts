import { planSlices, type SlicesFile } from "@fanmeter/planner";
import { median } from "@fanmeter/stats";
import { randomLcg } from "d3-random";
import { comparePredictions, RATES } from "../../../apps/bench-cli/test/planning/predictions.js";

const SIM_SPEED = 20;

const shapes: Record<string, (index: number, random: () => number) => number[]> = {
	independent: () => [],
	"random dependencies": (index, random) =>
		[0, 1].filter(() => index > 0 && random() < 0.5).map(() => Math.floor(random() * index)),
	"one chain": (index) => (index > 0 ? [index - 1] : []),
};

console.log("1,000 slices with a price of time and a deadline, 5 runs each. Target: under 1,000 ms.\n");
console.table(Object.entries(shapes).map(([shape, needs]) => ({ shape, ...timePlanning(makeSlices(1000, needs)) })));

console.log(`\nPredictions against the engine on the simulator (SIMULATED, speed ${SIM_SPEED}). Target: within 15%.\n`);
console.table(
	(await comparePredictions(SIM_SPEED)).map(({ name, agents, waves, predicted, simulated }) => ({
		plan: name,
		agents,
		waves,
		"seconds: predicted, run": beside(predicted.seconds, simulated.seconds, 0),
		"dollars: predicted, run": beside(predicted.usd, simulated.usd, 3),
	})),
);

function makeSlices(count: number, needs: (typeof shapes)[string]): SlicesFile {
	const random = randomLcg(1);
	const slices = Array.from({ length: count }, (_, index) => ({
		id: index,
		tokens: 500 * 60 ** random(),
		turns: 1 + Math.floor(12 * random()),
		seconds: 5 + 120 * random(),
		depends_on: needs(index, random),
	}));
	return { slices };
}

function timePlanning(file: SlicesFile): Record<string, number> {
	const before = process.cpuUsage();
	const times = Array.from({ length: 5 }, () => {
		const start = performance.now();
		planSlices(file, { rates: RATES, usdPerMinute: 0.3, deadlineSeconds: 3000 });
		return Math.round(performance.now() - start);
	});
	const cpu = Math.round(process.cpuUsage(before).user / 1000 / times.length);
	return { "median ms": median(times), "slowest ms": Math.max(...times), "mean CPU ms": cpu };
}

function beside(predicted: number, actual: number, decimals: number): string {
	return `${predicted.toFixed(decimals)}, ${actual.toFixed(decimals)} (${(100 * (predicted / actual - 1)).toFixed(1)}%)`;
}
