import type { Design, OwnCorpus, Warmup } from "../corpus/schema.js";
import type { Driver } from "../drivers/driver.js";
import { asPriming } from "../priming.js";
import type { RoundPlan } from "../setup/experiment.js";
import { type Bench, driverFor, isOutOfMoney, openRun, saveProgress } from "./bench.js";
import { performRun, type Template } from "./one-run.js";

/** What an arm does before it is measured. A resume finds the cache cold again, so it primes, but repeats no whole run. */
export function warmupsDue(corpus: OwnCorpus, arm: string, driver: Driver): Warmup["kind"][] {
	const done =
		corpus.warmups?.filter((one) => one.arm === arm && one.kind === "whole" && one.status !== "interrupted") ?? [];
	const whole = (corpus.design.warmup ?? 0) - done.length;
	if (whole > 0) return Array(whole).fill("whole");
	return canPrime(corpus.design, driver) ? ["priming"] : [];
}

/** A command might take any prompt for real work. */
function canPrime({ warmup, cache_ttl }: Design, { name }: Driver): boolean {
	return warmup !== 0 && cache_ttl !== "off" && name !== "command";
}

/** Fills each arm's prompt cache, or the first to run would pay for all. Gives false if the money ran out. */
export async function warmUp(bench: Bench, plan: RoundPlan, template: Template): Promise<boolean> {
	const { corpus } = bench;
	for (const [order, arm] of bench.experiment.arms.entries()) {
		const driver = driverFor(bench, arm.name);
		for (const kind of warmupsDue(corpus, arm.name, driver)) {
			if (isOutOfMoney(bench)) return false;
			corpus.warmups ??= [];
			const raw = `warmups/${String(corpus.warmups.length + 1).padStart(3, "0")}-${arm.name}.jsonl`;
			const run = { ...openRun(plan, arm, order), kind, raw };
			corpus.warmups.push(run);
			await saveProgress(bench);
			bench.report({ type: "warmup.started", run });
			const work = {
				...template.work,
				judge: async () => ({}),
				...(kind === "priming" && { units: [], prompt: undefined }),
			};
			await performRun(bench, run, kind === "priming" ? asPriming(arm, driver.name) : arm, {
				...template,
				work,
			}).finally(() => saveProgress(bench));
			bench.report({ type: "warmup.finished", run });
			bench.signal.throwIfAborted();
			if (run.interrupted_by === "cap") return false;
		}
	}
	return true;
}
