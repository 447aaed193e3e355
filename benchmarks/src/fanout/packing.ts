import type { RunOptions } from "@fanmeter/delegation";
import { median } from "@fanmeter/stats";
import pMap from "p-map";
import { makeWork, onEngine, runTrial } from "./trial.js";

const SIZES_KB = [1, 10, 40];
const WIDTHS = [4, 16];
const PRICES_OF_TIME = [0, 0.02, 0.1, 1];
/** A child with no instructions has almost no floor. The larger one is that of the published corpus. */
const FLOOR_TOKENS = [0, 10_000];
const ROUNDS = 3;
const RUNS_AT_ONCE = 60;
const MOST_ABOVE = 0.1;

type Pack = NonNullable<RunOptions["pack"]>;

/** A packing is judged by its dollars plus the price of its time. */
export async function measurePacking(): Promise<void> {
	const cells = FLOOR_TOKENS.flatMap((floor) =>
		SIZES_KB.flatMap((kb) =>
			WIDTHS.flatMap((width) => PRICES_OF_TIME.map((usdPerMinute) => ({ floor, kb, width, usdPerMinute }))),
		),
	);
	const trials = cells.flatMap((cell) =>
		(["auto", ...[1, 2, 4, 8, 16].filter((size) => size <= cell.width)] as Pack[]).map((pack) => ({ cell, pack })),
	);
	const scored = await pMap(trials, async (trial) => ({ ...trial, score: await score(trial.cell, trial.pack) }), {
		concurrency: RUNS_AT_ONCE / ROUNDS,
	});
	const rows = cells.map((cell) => {
		const [auto, ...fixed] = scored.filter((trial) => trial.cell === cell);
		const best = fixed.reduce((a, b) => (b.score < a.score ? b : a));
		const above = (score = Number.NaN): number => Number((score / best.score - 1).toFixed(3));
		return {
			...cell,
			"best pack": best.pack,
			usd: Number(best.score.toFixed(4)),
			auto: above(auto?.score),
			unpacked: above(fixed[0]?.score),
		};
	});
	console.log(`\nHow far pack: "auto", and no packing, come above the best fixed packing. Medians of ${ROUNDS}:`);
	console.table(rows);
	const gaps = rows.map(({ auto }) => auto);
	const within = gaps.filter((gap) => gap <= MOST_ABOVE).length;
	console.log(
		`Within ${MOST_ABOVE} in ${within} of ${rows.length}. Median ${median(gaps)}, worst ${Math.max(...gaps)}.`,
	);
}

async function score(
	{ floor, kb, width, usdPerMinute }: Record<"floor" | "kb" | "width" | "usdPerMinute", number>,
	pack: Pack,
): Promise<number> {
	const work = await makeWork(width, kb);
	const agentTypes = floor > 0 ? { general: { instructions: "Work with care. ".repeat(floor / 4.5) } } : undefined;
	const contender = onEngine("items", { pack, usdPerMinute, agentTypes });
	const outcomes = await Promise.all(Array.from({ length: ROUNDS }, (_, seed) => runTrial(contender, work, seed)));
	return median(outcomes.map(({ usd, seconds }) => usd + (usdPerMinute * seconds) / 60));
}
