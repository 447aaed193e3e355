import type { RunOptions } from "@fanmeter/delegation";
import type { Policy } from "@fanmeter/simulator";
import { median } from "@fanmeter/stats";
import pMap from "p-map";
import { readPrompt } from "../../../packages/experiment/src/prompt.js";
import { makeWork, onEngine, runTrial, taskByTask } from "./trial.js";

/** What a fresh child takes in before its task. Siblings can share instructions in the cache, and not what they read. */
const FLOORS = ["none", "instructions", "exploration"] as const;
const SIZES_KB = [1, 10, 40];
const WIDTHS = [4, 16];
const PRICES_OF_TIME = [0, 0.02, 0.1, 1];
const FIXED_PACKS = [1, 2, 4, 8, 16];
const ROUNDS = 3;
const TRIALS_AT_ONCE = 20;
const MOST_ABOVE = 0.1;

/** 10,000 tokens, which is the floor of the published corpus. */
const GUIDE = "Work with care. ".repeat(2250);

interface Cell {
	floor: (typeof FLOORS)[number];
	kb: number;
	width: number;
	usdPerMinute: number;
}

type Packing = Pick<RunOptions, "pack" | "floorsFrom" | "journal">;

/** A packing is judged by its dollars plus the price of its time. */
export async function measurePacking(): Promise<void> {
	const cells = FLOORS.flatMap((floor) =>
		SIZES_KB.flatMap((kb) =>
			WIDTHS.flatMap((width) => PRICES_OF_TIME.map((usdPerMinute): Cell => ({ floor, kb, width, usdPerMinute }))),
		),
	);
	const listed = await pMap(cells, async (cell) => (await listPackings(cell)).map((packing) => ({ cell, packing })), {
		concurrency: TRIALS_AT_ONCE,
	});
	const trials = listed.flat();
	const scored = await pMap(trials, async (trial) => ({ ...trial, score: await score(trial.cell, trial.packing) }), {
		concurrency: TRIALS_AT_ONCE,
	});
	const rows = cells.map((cell) => {
		const [informed, blind, ...fixed] = scored.filter((trial) => trial.cell === cell);
		const best = fixed.reduce((a, b) => (b.score < a.score ? b : a));
		const above = (score = Number.NaN): number => Number((score / best.score - 1).toFixed(3));
		return {
			...cell,
			"best pack": best.packing.pack,
			usd: Number(best.score.toFixed(4)),
			"auto, after a run": above(informed?.score),
			"auto, without": above(blind?.score),
			unpacked: above(fixed[0]?.score),
		};
	});
	console.log(`\nHow far each comes above the best fixed packing. Medians of ${ROUNDS}:`);
	console.table(rows);
	for (const column of ["auto, after a run", "auto, without", "unpacked"] as const) {
		const gaps = rows.map((row) => row[column]);
		const within = gaps.filter((gap) => gap <= MOST_ABOVE).length;
		console.log(`${column}: within ${MOST_ABOVE} in ${within} of ${rows.length}, and at worst ${Math.max(...gaps)}.`);
	}
}

/** The earlier run is one of three tasks of the same kind, with no packing. */
async function listPackings(cell: Cell): Promise<Packing[]> {
	const floorsFrom: NonNullable<Packing["floorsFrom"]>[number][] = [];
	await score({ ...cell, width: 3 }, { journal: { append: async (events) => void floorsFrom.push(...events) } }, 1);
	return [
		{ pack: "auto", floorsFrom },
		{ pack: "auto" },
		...FIXED_PACKS.filter((pack) => pack <= cell.width).map((pack) => ({ pack })),
	];
}

async function score({ floor, kb, width, usdPerMinute }: Cell, packing: Packing, rounds = ROUNDS): Promise<number> {
	const work = await makeWork(width, kb);
	work.files.set("guide", GUIDE);
	const agentTypes = floor === "instructions" ? { general: { instructions: GUIDE } } : undefined;
	const contender = onEngine("items", { ...packing, usdPerMinute, agentTypes });
	const policy = floor === "exploration" ? exploreFirst : taskByTask;
	const outcomes = await Promise.all(
		Array.from({ length: rounds }, (_, seed) => runTrial(contender, work, seed, policy)),
	);
	return median(outcomes.map(({ usd, seconds }) => usd + (usdPerMinute * seconds) / 60));
}

const exploreFirst: Policy = (request) =>
	readPrompt(request.prompt)?.delegated && request.toolResults.length === 0
		? { toolCalls: [{ name: "Read", input: { file_path: "guide" } }] }
		: taskByTask(request);
