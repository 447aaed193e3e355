import { type ExperimentResult, type RunExperimentOptions, runCrossover, runExperiment } from "@fanmeter/experiment";
import { buildReport, type Corpus, type Gate, isFailure, parseGate } from "@fanmeter/experiment/report";
import type { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { loadPrices } from "../history/inputs.js";
import { printJson } from "../output/text.js";
import { printReport } from "../report/print.js";
import { askToSpend } from "./consent.js";
import type { ExperimentFlags } from "./flags.js";
import { announceEnding } from "./notices.js";
import { findPinnedClient } from "./pinned-clients.js";
import { ProgressView } from "./progress.js";
import { untilSignal } from "./signals.js";

export function run(file: string | undefined, command: Command): Promise<void> {
	return conduct(command, (options) => runExperiment({ ...options, file }));
}

export function crossover(command: Command): Promise<void> {
	return conduct(command, runCrossover);
}

async function conduct(
	command: Command,
	start: (options: RunExperimentOptions) => Promise<ExperimentResult>,
): Promise<void> {
	const flags = command.opts<ExperimentFlags>();
	const gates = flags.failIf?.map(parseGate);
	const priceList = await loadPrices(flags.prices);
	const view = new ProgressView();
	await untilSignal(async (signal) => {
		const result = await start({
			...flags,
			...{ gates, priceList, signal },
			env: process.env,
			version: manifest.version,
			findSimClient: findPinnedClient,
			confirm: (estimate) => askToSpend(estimate, { yes: flags.yes, signal }),
			onProgress: (progress) => view.show(progress),
		}).finally(() => view.stopClock());
		if (result.ending !== "stopped") await printResult(result.corpus, flags, gates);
		announceEnding(result, command);
		if (result.ending !== "done") process.exitCode ??= 1;
	});
}

/** A search's JSON has its answer at the top level, beside the rest of the report. */
async function printResult(corpus: Corpus, { format }: ExperimentFlags, gates: Gate[] | undefined): Promise<void> {
	if (format !== "json" || !corpus.design?.crossover) return printReport(corpus, format, { gates });
	const { crossover, ...report } = buildReport(corpus);
	if (report.findings.some(isFailure)) process.exitCode = 1;
	printJson({ ...crossover, ...report });
}
