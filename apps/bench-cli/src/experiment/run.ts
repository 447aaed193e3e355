import { constants } from "node:os";
import { fileURLToPath } from "node:url";
import { type ExperimentResult, type RunExperimentOptions, runCrossover, runExperiment } from "@fanmeter/experiment";
import { buildReport, type Corpus, isFailure } from "@fanmeter/experiment/report";
import type { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { printJson } from "../output/text.js";
import { printReport } from "../report/print.js";
import { askToSpend } from "./consent.js";
import type { ExperimentFlags } from "./flags.js";
import { announceEnding } from "./notices.js";
import { ProgressView } from "./progress.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const PLATFORM = `${process.platform}-${process.arch}`;

/** There only in a clone of the repository, seen from the bundle's folder. */
const inTools = (path: string): string => fileURLToPath(new URL(`../../../tools/${path}`, import.meta.url));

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
	const signal = stopOnSignals();
	const view = new ProgressView();
	try {
		const result = await start({
			...flags,
			signal,
			env: process.env,
			version: manifest.version,
			simClients: { claude: inTools(`claude-code/node_modules/@anthropic-ai/claude-code-${PLATFORM}/claude`) },
			confirm: (estimate) => askToSpend(estimate, { yes: flags.yes, signal }),
			onProgress: (progress) => view.show(progress),
		}).finally(() => view.stopClock());
		if (result.ending !== "stopped") await printResult(result.corpus, flags);
		announceEnding(result, command);
		if (result.ending !== "done") process.exitCode ??= 1;
	} catch (error) {
		if (!signal.aborted) throw error;
	}
}

/** A signal ends the experiment in good order, with the exit code that a shell expects for it. */
function stopOnSignals(): AbortSignal {
	const controller = new AbortController();
	for (const name of SIGNALS)
		process.on(name, () => {
			process.exitCode = 128 + constants.signals[name];
			controller.abort();
		});
	return controller.signal;
}

/** A search's JSON has its answer at the top level, beside the rest of the report. */
async function printResult(corpus: Corpus, { format }: ExperimentFlags): Promise<void> {
	if (format !== "json" || !corpus.design?.crossover) return printReport(corpus, format);
	const { crossover, ...report } = buildReport(corpus);
	if (report.findings.some(isFailure)) process.exitCode = 1;
	printJson({ ...crossover, ...report });
}
