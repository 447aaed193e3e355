import { type Crossover, type CrossoverSample, median, searchCrossover } from "@fanmeter/stats";
import { randomLcg, randomNormal } from "d3-random";

type Truth = (size: number) => number;
type Measure = (size: number) => CrossoverSample;

const RANGE = [0.25, 32] as const;
const NOISE = 0.15;
const TRIALS = 500;
const RACE_TRIALS = 200;
const FACTOR = 1.25;
const RUNS_PER_ROUND = 2;
const GRID = [0, 1, 0.6, 0.4, 0.2, 0.8].map((share) => RANGE[0] * (RANGE[1] / RANGE[0]) ** share);

/** Fan-out starts `overhead` times as slow as inline, ends `units` times as fast, and is level with it at `crossing`. */
function fanOut(units: number, overhead: number, crossing: number): Truth {
	const c = (overhead - 1) / (crossing * (1 - 1 / units));
	return (size) => (overhead + (c / units) * size) / (1 + c * size);
}

const CROSSING: { name: string; at: number; truth: Truth; noise?: number }[] = [
	{ name: "4 units, at 2.8", at: 2.8, truth: fanOut(4, 1.73, 2.8) },
	{ name: "8 units, at 1.8", at: 1.8, truth: fanOut(8, 1.79, 1.8) },
	{ name: "4 units, at 10", at: 10, truth: fanOut(4, 1.73, 10) },
	{ name: "power law, at 4", at: 4, truth: (size) => (size / 4) ** -0.4 },
	{ name: "4 units, at 2.8, noise 0.21", at: 2.8, truth: fanOut(4, 1.73, 2.8), noise: NOISE * Math.SQRT2 },
];

const NOT_CROSSING: Record<string, Truth> = {
	"flat at 1.7": () => 1.7,
	"flat at 1": () => 1,
	"falls to 1.05": (size) => (1.73 + 1.05 * size) / (1 + size),
	"crosses just past the range, at 36": fanOut(4, 1.73, 36),
};

// One stream for every trial: an LCG's streams from different seeds are shifted copies of each other.
const normal = randomNormal.source(randomLcg(1))();

function measuring(truth: Truth, noise = NOISE): Measure {
	return (size) => ({ size, ratio: truth(size) * Math.exp(noise * normal()) });
}

function search(measure: Measure): Crossover & { runs: number } {
	const samples: CrossoverSample[] = [];
	for (;;) {
		const state = searchCrossover(samples, { range: RANGE });
		if (state.next === null) return { ...state, runs: samples.length * RUNS_PER_ROUND };
		samples.push(measure(state.next));
	}
}

/** Both designs get the same fit and the same rule for stopping. They differ only in where the next round goes. */
function runsToFactor(measure: Measure, design: "search" | "grid"): number {
	const samples: CrossoverSample[] = [];
	for (;;) {
		const { next } = searchCrossover(samples, { range: RANGE, maxRounds: 200, precision: FACTOR });
		if (next === null) return samples.length * RUNS_PER_ROUND;
		samples.push(measure(design === "search" ? next : (GRID[samples.length % GRID.length] as number)));
	}
}

const repeat = <Result>(count: number, trial: () => Result): Result[] => Array.from({ length: count }, trial);
const percent = <Item>(items: Item[], holds: (item: Item) => boolean): string =>
	`${((items.filter(holds).length / items.length) * 100).toFixed(1)}%`;
const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

function printHeader(...titles: string[]): void {
	printRow(...titles);
	printRow(...titles.map(() => "---"));
}

console.log(`Range ${RANGE.join(" to ")}, noise ${NOISE} on the log of a round's ratio, ${TRIALS} searches a curve.\n`);
printHeader("Curve", "Found", "Coverage", "Within 1.25", "Median reach", "Runs to 1.25", "Even grid", "Fewer");
for (const { name, at, truth, noise } of CROSSING) {
	const results = repeat(TRIALS, () => search(measuring(truth, noise)));
	const found = results.flatMap(({ size, low, high }) => (size && low && high ? { size, low, high } : []));
	const [searched = 0, grid = 0] = (["search", "grid"] as const).map((design) =>
		median(repeat(RACE_TRIALS, () => runsToFactor(measuring(truth, noise), design))),
	);
	printRow(
		name,
		percent(results, (result) => result.found),
		percent(found, ({ low, high }) => low <= at && at <= high),
		percent(results, ({ size }) => size !== null && Math.max(size / at, at / size) <= FACTOR),
		median(found.map(({ low, high }) => Math.sqrt(high / low))).toFixed(2),
		searched,
		grid,
		`${Math.round((1 - searched / grid) * 100)}%`,
	);
}

console.log();
printHeader("Curve with no crossover in the range", "False crossovers", "Median runs");
for (const [name, truth] of Object.entries(NOT_CROSSING)) {
	const results = repeat(TRIALS, () => search(measuring(truth)));
	printRow(
		name,
		percent(results, ({ found }) => found),
		median(results.map(({ runs }) => runs)),
	);
}
