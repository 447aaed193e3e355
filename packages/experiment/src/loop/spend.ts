import { setTimeout as delay } from "node:timers/promises";
import { costOfUsage, type Pricer, type Rates } from "@fanmeter/metering";
import type { OwnCorpus, Run } from "../corpus/schema.js";
import type { Driver } from "../drivers/driver.js";
import { observeRun } from "./observe.js";
import { billSpend } from "./record.js";

/** For the cap alone, a model with no price is taken to be as dear as Opus, or as any dearer one in its run. */
const ASSUMED_RATES: Rates = { input: 5, cache_write_5m: 6.25, cache_write_1h: 10, cache_read: 0.5, output: 25 };

const PAUSE_MS = { least: 200, most: 1000 };
/** Reading a long stream must not take the CPU from the run that is being timed. */
const PAUSE_PER_READING = 20;

/** Every run counts toward the cap: the orphaned, the failed and the warm-ups too. */
export function spentUsd({ runs, warmups = [] }: Pick<OwnCorpus, "runs" | "warmups">): number {
	return [...runs, ...warmups].reduce((sum, run) => sum + countedUsd(run), 0);
}

/** What is priced, and an estimate of the rest. */
function countedUsd({ cost, usage_by_model = {} }: Partial<Run>): number {
	if (typeof cost === "number") return cost;
	const models = Object.values(usage_by_model);
	const known = [ASSUMED_RATES, ...models.flatMap(({ rates }) => rates ?? [])];
	return models.reduce(
		(sum, { cost_usd, usage }) => sum + (cost_usd ?? Math.max(...known.map((rates) => costOfUsage(usage, rates)))),
		0,
	);
}

/** Follows what a run writes until `ended` fires, and resolves with true as soon as it has spent `maxUsd`. */
export async function followSpend(
	{ driver, rawPath, pricer, maxUsd }: { driver: Driver; rawPath: string; pricer: Pricer; maxUsd: number },
	ended: AbortSignal,
): Promise<boolean> {
	for (let pause = PAUSE_MS.least; await delay(pause, true, { signal: ended }).catch(() => false); ) {
		const before = process.cpuUsage();
		const { trees } = await observeRun(driver, rawPath);
		if (countedUsd(billSpend(trees, pricer)) >= maxUsd) return true;
		const wanted = (PAUSE_PER_READING * process.cpuUsage(before).user) / 1000;
		pause = Math.min(Math.max(wanted, PAUSE_MS.least), PAUSE_MS.most);
	}
	return false;
}
