import { createPricer } from "@fanmeter/metering";
import { isUnfinished } from "./compare/schedule.js";
import type { OwnCorpus } from "./corpus/schema.js";
import { chooseDrivers } from "./drivers/choose.js";
import { ExperimentError } from "./error.js";
import { loadExperiment } from "./file/load.js";
import type { Bench } from "./loop/bench.js";
import { type Estimate, estimateSpend } from "./loop/estimate.js";
import { lockFolder } from "./loop/lock.js";
import { newCorpus } from "./loop/new-corpus.js";
import type { Progress } from "./loop/progress.js";
import { type Ending, runRounds } from "./loop/rounds.js";
import { spentUsd } from "./loop/spend.js";
import { defaultFolder, keepResultsPrivate, loadCorpus } from "./loop/store.js";
import { ignoredLifetimeWarning, overflowWarning } from "./loop/warnings.js";
import { DEFAULTS, type Environment, type ExperimentOptions } from "./options.js";
import { type Context, inContext } from "./process/context.js";
import { checkGate, type Gate } from "./report/gates.js";
import { builtInExperiment } from "./setup/built-in.js";
import type { Experiment } from "./setup/experiment.js";
import { searchExperiment } from "./setup/search.js";
import { startSimulatedModel } from "./simulated/model.js";

export interface RunExperimentOptions extends ExperimentOptions {
	/** Usually `process.env`. A setup gets it, and so do the agents of a live run. */
	env: Environment;
	/** Stops the experiment in good order. */
	signal?: AbortSignal;
	/** Asked before a live experiment spends anything. Without it, only `sim` runs. */
	confirm?: (estimate: Estimate) => boolean | Promise<boolean>;
	/** The gates that the report will be held to. One that this experiment could never answer is refused at the start. */
	gates?: Gate[];
	onProgress?: (progress: Progress) => void;
	/** The version of the program that calls, for the corpus's provenance. */
	version?: string;
}

export interface ExperimentResult {
	/** After any but `done`, the same options resume it. */
	ending: Ending;
	corpus: OwnCorpus;
	folder: string;
	spentUsd: number;
	maxUsd: number | undefined;
}

/** Carries out an experiment, or the rest of one. Every refusal comes before any run. */
export function runExperiment(options: RunExperimentOptions): Promise<ExperimentResult> {
	return inContext(options, async (context) => {
		const { file } = options;
		const experiment = file === undefined ? builtInExperiment(options) : await loadExperiment(file, options, context);
		return conduct(experiment, options, context);
	});
}

/** Searches a built-in workload for the unit size at which the faster arm changes. */
export function runCrossover(options: Omit<RunExperimentOptions, "file">): Promise<ExperimentResult> {
	return inContext(options, async (context) => conduct(searchExperiment(options), options, context));
}

async function conduct(
	experiment: Experiment,
	options: RunExperimentOptions,
	context: Context,
): Promise<ExperimentResult> {
	const { sim, priceList, onProgress: report = () => {} } = options;
	if (!sim && (options.simSpeed ?? options.simFault ?? options.simProfile))
		throw new ExperimentError(
			"bad-option",
			"--sim-speed, --sim-fault and --sim-profile apply to the simulator. Add --sim.",
		);
	const said = new Set<string | undefined>();
	const notify = (message: string | undefined): void => {
		if (message && !said.has(message)) report({ type: "notice", message });
		said.add(message);
	};
	for (const gate of options.gates ?? []) checkGate(gate, experiment.design);
	const drivers = await chooseDrivers(experiment.arms, options, context, notify);
	const fresh = await newCorpus(experiment, [...drivers.values()], options);
	const folder = options.out ?? (await defaultFolder(fresh));
	const load = (): Promise<OwnCorpus> => loadCorpus(folder, fresh, options.simSpeed !== undefined);
	const maxUsd = options.maxUsd ?? (sim ? undefined : DEFAULTS.liveMaxUsd);
	const parts = {
		...context,
		experiment,
		drivers,
		folder,
		maxUsd,
		report,
		notify,
		priceList,
		pricer: createPricer({ prices: priceList }),
	};

	const before = await load();
	notify(overflowWarning(before));
	if (!sim && isUnfinished(before) && !(await options.confirm?.(estimateSpend({ ...parts, corpus: before }))))
		throw new ExperimentError("declined", "Not started, and nothing was spent. --sim runs it free.");

	const lock = await lockFolder(folder);
	try {
		// Read again, since another command may have added to it before the lock was ours.
		const corpus = await load();
		await keepResultsPrivate(folder, options.out === undefined);
		const ending = await carryOut({ ...parts, corpus, lock, timeoutSeconds: options.timeout }, sim);
		notify(ignoredLifetimeWarning(corpus));
		return { ending, corpus, folder, maxUsd, spentUsd: spentUsd(corpus) };
	} finally {
		await lock.release();
	}
}

async function carryOut(bench: Omit<Bench, "simulator">, sim = false): Promise<Ending> {
	const { corpus, folder, signal } = bench;
	const simulator = sim ? await startSimulatedModel(corpus) : undefined;
	bench.report({ type: "started", corpus, folder });
	try {
		return await runRounds({ ...bench, simulator });
	} catch (error) {
		if (signal.aborted) return "stopped";
		throw error;
	} finally {
		await simulator?.close();
	}
}
