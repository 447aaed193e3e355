import { type Crossover, type CrossoverSample, searchCrossover } from "@fanmeter/stats";
import { makeWork, onEngine, runTrial, type Work } from "./trial.js";

const FORMS = ["items", "preloaded", "direct"] as const;
const WIDTHS = [2, 4, 8, 16];
const MAX_ROUNDS = 40;
/** What the model's window of a million tokens holds, so that inline can do the work at all. */
const MOST_KB = 3000;

interface Workload {
	title: string;
	range(width: number): [number, number];
	make(width: number, size: number): Promise<Work>;
}

const WORKLOADS: Workload[] = [
	{
		title: "Units that block: the seconds a unit from which the form is faster than inline",
		range: (width) => [0.02, 64 / width],
		make: (width, seconds) => makeWork(width, 0.2, seconds),
	},
	{
		title: "Files to read: the KB a unit from which the form is faster than inline",
		range: (width) => [2, MOST_KB / width],
		make: (width, kb) => makeWork(width, kb),
	},
];

export async function measureBreakEven(): Promise<void> {
	for (const [kind, workload] of WORKLOADS.entries()) {
		const rows = await Promise.all(
			WIDTHS.map(async (width) => {
				const found = FORMS.map(async (form, index) => [
					form,
					await search(workload, form, width, 1e6 * kind + 1e4 * width + 1e3 * index),
				]);
				return { width, ...Object.fromEntries(await Promise.all(found)) };
			}),
		);
		console.log(`\n${workload.title}, with its 95% interval:`);
		console.table(rows);
	}
}

/** The search of `fanmeter crossover`. A process's start adds the same to both arms, so it is left out. */
async function search(workload: Workload, form: (typeof FORMS)[number], width: number, seed: number): Promise<string> {
	const range = workload.range(width);
	const samples: CrossoverSample[] = [];
	for (;;) {
		const crossover = searchCrossover(samples, { range, maxRounds: MAX_ROUNDS });
		if (crossover.next === null) return describe(crossover, range);
		const work = await workload.make(width, crossover.next);
		const [fanOut, inline] = await Promise.all([
			runTrial(onEngine(form), work, seed + 2 * samples.length),
			runTrial(onEngine(undefined), work, seed + 2 * samples.length + 1),
		]);
		samples.push({ size: crossover.next, ratio: fanOut.seconds / inline.seconds });
	}
}

function describe({ found, size, low, high, atLow, atHigh }: Crossover, range: [number, number]): string {
	const short = (value: number | null): number => Number(value?.toPrecision(2));
	if (found) return `${short(size)} (${short(low)} to ${short(high)})`;
	const words = { higher: "slower", lower: "faster", undecided: "level" };
	return `${words[atLow]} at ${short(range[0])}, ${words[atHigh]} at ${short(range[1])}`;
}
