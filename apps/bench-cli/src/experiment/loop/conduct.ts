import { availableParallelism } from "node:os";
import { selfTestMatcher } from "@fanmeter/fixtures";
import { createPricer } from "@fanmeter/metering";
import type { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { UsageError } from "../../cli/failure.js";
import { FORMAT_VERSION } from "../../corpus/schema.js";
import { printJson } from "../../output/text.js";
import { buildReport } from "../../report/build.js";
import { isFailure } from "../../report/findings/finding.js";
import { printReport } from "../../report/print.js";
import { chooseDriver } from "../drivers/choose.js";
import type { Driver } from "../drivers/driver.js";
import { DEFAULTS, type ExperimentFlags } from "../flags.js";
import type { Context } from "../process/context.js";
import { inContext } from "../process/context.js";
import type { Experiment } from "../setup/experiment.js";
import { startSimulatedModel } from "../simulated/model.js";
import { readProfile } from "../simulated/profile.js";
import type { Bench } from "./bench.js";
import { askToSpend } from "./consent.js";
import * as notices from "./notices.js";
import { runRounds } from "./rounds.js";
import { isUnfinished } from "./schedule.js";
import { defaultFolder, loadCorpus, lockFolder, type OwnCorpus } from "./store.js";

/** Carries out an experiment, or the rest of one, and prints its report. Every refusal comes before any run. */
export async function conduct(command: Command, define: (context: Context) => Promise<Experiment>): Promise<void> {
	const flags = command.opts<ExperimentFlags>();
	if (!flags.sim && (flags.simSpeed ?? flags.simFault ?? flags.simProfile))
		throw new UsageError("--sim-speed, --sim-fault and --sim-profile apply to the simulator. Add --sim.");
	await inContext(async (context) => {
		const experiment = await define(context);
		const driver = await chooseDriver(experiment, flags, context);
		const fresh = await newCorpus(experiment, driver, flags);
		const folder = flags.out ?? (await defaultFolder(fresh));
		const load = (): Promise<OwnCorpus> => loadCorpus(folder, fresh, flags.simSpeed !== undefined);
		const maxUsd = flags.maxUsd ?? (flags.sim ? undefined : DEFAULTS.liveMaxUsd);
		const parts = { ...context, experiment, driver, folder, maxUsd, pricer: createPricer() };

		const before = await load();
		notices.warnOfOverflow(before);
		if (!flags.sim && isUnfinished(before)) await askToSpend({ ...parts, corpus: before }, flags.yes ?? false);
		const unlock = await lockFolder(folder);
		try {
			// Read again, since another command may have added to it before the lock was ours.
			const corpus = await load();
			const simulator = corpus.simulated ? await startSimulatedModel(corpus) : undefined;
			await carryOut({ ...parts, corpus, simulator, timeoutSeconds: flags.timeout }, command);
		} finally {
			await unlock();
		}
	});
}

async function carryOut(bench: Bench, command: Command): Promise<void> {
	const { corpus, simulator } = bench;
	notices.announceStart(bench);
	const ending = await runRounds(bench).finally(() => {
		if (bench.signal.aborted) notices.announceStop(bench, command);
		return simulator?.close();
	});
	await printResult(corpus, command.opts<ExperimentFlags>().format);
	notices.warnOfIgnoredLifetime(corpus);
	if (ending === "out-of-money") {
		process.exitCode = 1;
		notices.announceCap(bench, command);
	} else if (simulator) notices.offerLiveCommand(command);
}

/** A search's JSON has its answer at the top level, beside the rest of the report. */
async function printResult(corpus: OwnCorpus, format: ExperimentFlags["format"]): Promise<void> {
	if (format !== "json" || !corpus.design.crossover) return printReport(corpus, format);
	const { crossover, ...report } = buildReport(corpus);
	if (report.findings.some(isFailure)) process.exitCode = 1;
	printJson({ ...crossover, ...report });
}

async function newCorpus({ design, model }: Experiment, driver: Driver, flags: ExperimentFlags): Promise<OwnCorpus> {
	const wrong = selfTestMatcher();
	if (wrong.length > 0)
		throw new Error(`The touch matcher misjudged ${wrong.join(" and ")}, so nothing was run. Please report this.`);
	return {
		format_version: FORMAT_VERSION,
		simulated: flags.sim ?? false,
		claude_code_version: driver.version,
		provenance: {
			fanmeter_version: manifest.version,
			created_at: new Date().toISOString(),
			driver: driver.name,
			model,
			...(flags.sim && {
				sim_speed: flags.simSpeed ?? 1,
				sim_fault: flags.simFault ?? null,
				sim_profile: await readProfile(flags.simProfile),
			}),
			node: process.version,
			platform: `${process.platform}-${process.arch}`,
			cores: availableParallelism(),
		},
		design,
		matcher_self_test_ok: true,
		runs: [],
	};
}
