import { formatUsd } from "@fanmeter/metering/figures";
import type { Command } from "commander";
import { inertLine, printNotice } from "../../output/text.js";
import type { ExperimentFlags } from "../flags.js";
import { type Bench, spentUsd } from "./bench.js";
import { retype } from "./command-line.js";
import { corpusPath, type OwnCorpus } from "./store.js";

/** About what fits beside Claude Code's own prompt before it compacts a context of 200,000 tokens. */
const MOST_KB_IN_CONTEXT = 480;

export function warnOfOverflow({ design, provenance }: OwnCorpus): void {
	const unitKb = design.crossover?.variable === "unit_kb" ? design.crossover.range[1] : (design.unit_kb ?? 0);
	const oneEach = design.arms.every(({ behaviour }) => behaviour === "fanout");
	const kb = unitKb * (oneEach ? 1 : Math.max(...design.units));
	if (kb <= MOST_KB_IN_CONTEXT || provenance?.driver !== "claude-code") return;
	printNotice(
		`warning: one agent would read ${Math.round(kb)} KB, and a context of 200,000 tokens holds about ${MOST_KB_IN_CONTEXT}. ` +
			"Claude Code then compacts it, and markers may be lost. Give fewer or smaller units.",
	);
}

export function announceStart({ corpus, driver, folder }: Bench): void {
	const verb = corpus.runs.length > 0 ? "Resuming" : "Running";
	const agents = driver.version ? `Claude Code ${driver.version.split(" ")[0]}` : "the engine";
	const model = corpus.simulated ? "the simulator" : "a live model";
	printNotice(`${verb} ${agents} against ${model}. Each run is saved to ${corpusPath(folder)}`);
}

export function announceStop({ folder }: Bench, command: Command): void {
	printNotice(`Stopped. Every run so far is saved. To go on:\n  ${retype(command, /^out$/, ["--out", folder])}`);
}

export function announceCap({ corpus, driver, folder, maxUsd = 0 }: Bench, command: Command): void {
	const why = driver.name === "engine" ? ", with the room that the engine holds for each call's worst case" : "";
	printNotice(
		`Stopped early by --max-usd: ${formatUsd(spentUsd(corpus))} of ${formatUsd(maxUsd)} is spent, and a further round ` +
			`does not fit${why}. To go on, raise the cap:\n` +
			`  ${retype(command, /^(out|maxUsd)$/, ["--out", folder, "--max-usd", "DOLLARS"])}`,
	);
}

/** An older Claude Code ignores a setting that it does not know, without a word. */
export function warnOfIgnoredLifetime({ design, runs }: OwnCorpus): void {
	const main = runs.flatMap(({ usage_by_thread }) => (usage_by_thread ? [usage_by_thread.main] : []));
	if (!String(design.cache_ttl).startsWith("1h") || !main.some((usage) => usage.cache_write_5m_tokens > 0)) return;
	printNotice(
		`warning: this Claude Code did not follow --cache-ttl ${design.cache_ttl}, and the figures are for the ` +
			"5-minute writes that it made. Use a later release.",
	);
}

export function offerLiveCommand(command: Command): void {
	const live = inertLine(retype(command, /^(sim.*|claude|out|yes)$/));
	// In any other format, stdout is a document that this line is no part of.
	const stream = command.opts<ExperimentFlags>().format === "table" ? process.stdout : process.stderr;
	stream.write(`\nTo run this live on your own account (it shows an estimate and asks first):\n  ${live}\n`);
}
