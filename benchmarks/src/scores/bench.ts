import { type Pair, type PairedDifference, pairedDifference } from "@fanmeter/stats";
import { randomLcg } from "d3-random";

const TRIALS = 2000;
const SUITES = [6, 12, 30];

const random = randomLcg(1);
const repeat = <Item>(count: number, make: () => Item): Item[] => Array.from({ length: count }, make);
const passes = (chance: number, rounds = 1): number =>
	repeat(rounds, random).filter((draw) => draw < chance).length / rounds;

function passing(treatment: number, baseline: number, rounds = 1): () => Pair {
	return () => ({ treatment: passes(treatment, rounds), baseline: passes(baseline, rounds) });
}

const CASES: { scores: string; truth: number; draw: () => Pair }[] = [
	{ scores: "Both pass half", truth: 0, draw: passing(0.5, 0.5) },
	{ scores: "80% pass against 50%", truth: 0.3, draw: passing(0.8, 0.5) },
	{ scores: "The same, over three rounds", truth: 0.3, draw: passing(0.8, 0.5, 3) },
	{ scores: "95% pass against 10%", truth: 0.85, draw: passing(0.95, 0.1) },
	{ scores: "10% pass against none", truth: 0.1, draw: passing(0.1, 0) },
	{ scores: "Ten checks a task, 70% against 50%", truth: 0.2, draw: passing(0.7, 0.5, 10) },
	{
		scores: "Gains 0.05, but loses one task in ten outright",
		truth: -0.055,
		draw: () => (random() < 0.9 ? { treatment: 0.55, baseline: 0.5 } : { treatment: 0, baseline: 1 }),
	},
	{
		scores: "Gains 0.3, but loses one task in four outright",
		truth: -0.025,
		draw: () => (random() < 0.75 ? { treatment: 0.8, baseline: 0.5 } : { treatment: 0, baseline: 1 }),
	},
	{
		scores: "Wins or loses every task outright, 60 to 40",
		truth: 0.2,
		draw: () => (random() < 0.6 ? { treatment: 1, baseline: 0 } : { treatment: 0, baseline: 1 }),
	},
	{ scores: "Any score, evenly", truth: 0, draw: () => ({ treatment: random(), baseline: random() }) },
];

const printRow = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

console.log(
	`How often the interval holds the true difference, of ${TRIALS} suites. In brackets: how often there is a verdict on the mean, and one on tasks won.\n`,
);
printRow("Scores", "True difference", ...SUITES.map((tasks) => `${tasks} tasks`));
printRow("---", "---", ...SUITES.map(() => "---"));
for (const { scores, truth, draw } of CASES) {
	const cells = SUITES.map((tasks) => {
		const results = repeat(TRIALS, () => pairedDifference(repeat(tasks, draw)));
		const percent = (holds: (result: PairedDifference) => boolean): string =>
			`${((results.filter(holds).length / TRIALS) * 100).toFixed(1)}%`;
		const covered = percent(({ low, high }) => (low ?? -1) <= truth && truth <= (high ?? 1));
		const onMean = percent(({ verdict }) => verdict !== "undecided");
		return `${covered} (${onMean}, ${percent(({ wins }) => wins.verdict !== "undecided")})`;
	});
	printRow(scores, String(truth), ...cells);
}
