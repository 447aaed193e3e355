import type { PriceList, Pricer } from "@fanmeter/metering";
import type { OwnCorpus, Run } from "../corpus/schema.js";
import type { Driver } from "../drivers/driver.js";
import { DEFAULTS } from "../options.js";
import type { Context } from "../process/context.js";
import type { ArmPlan, Experiment, RoundPlan } from "../setup/experiment.js";
import type { SimulatedModel } from "../simulated/model.js";
import type { FolderLock } from "./lock.js";
import type { Progress } from "./progress.js";
import { spentUsd } from "./spend.js";
import { saveCorpus } from "./store.js";

/** An experiment under way. */
export interface Bench extends Context {
	experiment: Experiment;
	/** By the arm's name. */
	drivers: Map<string, Driver>;
	/** Undefined when the run is live. */
	simulator: SimulatedModel | undefined;
	pricer: Pricer;
	priceList: PriceList | undefined;
	folder: string;
	lock: FolderLock;
	corpus: OwnCorpus;
	maxUsd: number | undefined;
	timeoutSeconds: number | undefined;
	report(progress: Progress): void;
	/** Says each thing once. */
	notify(message: string | undefined): void;
}

export const driverFor = ({ drivers }: Pick<Bench, "drivers">, arm: string): Driver => drivers.get(arm) as Driver;

export const isOutOfMoney = ({ corpus, maxUsd = Infinity }: Bench): boolean => spentUsd(corpus) >= maxUsd;

export async function saveProgress({ lock, folder, corpus }: Bench): Promise<void> {
	lock.assertHeld();
	await saveCorpus(folder, corpus);
}

/** A run's record as it must read if fanmeter dies before the run ends. */
export function openRun({ n, round, task, size }: RoundPlan, arm: ArmPlan, order: number): Run {
	return {
		...{ arm: arm.name, n, round, task, order_in_round: order, unit_size: size },
		status: "interrupted",
		error: "fanmeter was stopped while it ran",
		...{ wall: null, context: null, cost: null },
		started_at: new Date().toISOString(),
	};
}

/**
 * A search gives every round the time of its largest size. Claude Code writes the limit into a tool's description, so one
 * that changed with the size would empty the prompt cache, at the expense of whichever arm ran first.
 */
export function runTimeout({ timeoutSeconds, corpus }: Bench, n: number, waitSeconds: number): number {
	const search = corpus.design.crossover;
	const waits = search?.variable === "unit_seconds" ? n * search.range[1] : waitSeconds;
	return timeoutSeconds ?? DEFAULTS.timeoutSeconds + waits;
}
