import { availableParallelism } from "node:os";
import { selfTestMatcher } from "@fanmeter/fixtures";
import { createPricer } from "@fanmeter/metering";
import type { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { UsageError } from "../../cli/failure.js";
import { FORMAT_VERSION } from "../../corpus/schema.js";
import { formatUsd } from "../../output/figures.js";
import { inertLine, printNotice } from "../../output/text.js";
import { printReport } from "../../report/print.js";
import { chooseDriver } from "../drivers/choose.js";
import type { Driver } from "../drivers/driver.js";
import { DEFAULTS, type ExperimentFlags } from "../flags.js";
import type { Context } from "../process/context.js";
import { inContext } from "../process/context.js";
import type { Experiment } from "../setup/experiment.js";
import { startSimulatedModel } from "../simulated/model.js";
import { readProfile } from "../simulated/profile.js";
import { type Bench, spentUsd } from "./bench.js";
import { retype } from "./command-line.js";
import { askToSpend } from "./consent.js";
import { runRounds } from "./rounds.js";
import { roundsLeft } from "./schedule.js";
import { corpusPath, defaultFolder, loadCorpus, lockFolder, type OwnCorpus } from "./store.js";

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
		if (!flags.sim && roundsLeft(before.design, before.runs).length > 0)
			await askToSpend({ ...parts, corpus: before }, flags.yes ?? false);
		const unlock = await lockFolder(folder);
		try {
			// Read again, since another command may have added to it before the lock was ours.
			await carryOut({ ...parts, corpus: await load(), timeoutSeconds: flags.timeout }, command);
		} finally {
			await unlock();
		}
	});
}

async function carryOut(parts: Omit<Bench, "simulator">, command: Command): Promise<void> {
	const { corpus, folder, driver, signal, maxUsd } = parts;
	const { format } = command.opts<ExperimentFlags>();
	const again = (without: RegExp): string => retype(command, without, ["--out", folder]);
	const verb = corpus.runs.length > 0 ? `Resuming after ${corpus.runs.length} runs` : "Running";
	const model = corpus.simulated ? "the simulator" : "the live model";
	printNotice(`${verb}: ${driver.version ?? "the engine"} against ${model}. Saving to ${corpusPath(folder)}`);

	const simulator = corpus.simulated ? await startSimulatedModel(corpus) : undefined;
	const ending = await runRounds({ ...parts, simulator }).finally(() => {
		if (signal.aborted) printNotice(`Stopped. Every run so far is saved. To go on:\n  ${again(/^out$/)}`);
		return simulator?.close();
	});
	await printReport(corpus, format);

	if (ending === "out-of-money") {
		process.exitCode = 1;
		printNotice(
			`Stopped early by --max-usd: ${formatUsd(spentUsd(corpus))} of ${formatUsd(maxUsd ?? 0)} is spent, and another round does not fit. ` +
				`To go on, raise the cap:\n  ${again(/^(out|maxUsd)$/)} --max-usd DOLLARS`,
		);
	} else if (corpus.simulated) {
		const live = inertLine(retype(command, /^(sim.*|claude|out|yes)$/));
		const stream = format === "table" ? process.stdout : process.stderr;
		stream.write(`\nTo run this live, on your own account (it shows an estimate and asks first):\n  ${live}\n`);
	}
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
