import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { HistoryOptions } from "@fanmeter/analysis/node";
import { createPricer, type PriceList, type Pricer } from "@fanmeter/metering";
import { findHistories, type Input, type Warning } from "@fanmeter/stream-parser/node";
import { UsageError } from "../cli/failure.js";
import { printNotice } from "../output/text.js";
import { findCache } from "./cache.js";
import { KEPT_HISTORY, RUNS_FOLDER } from "./data-folder.js";
import type { HistoryFlags } from "./flags.js";

const MAX_WARNINGS_SHOWN = 20;

interface Choice {
	/** With no path, leave out what fanmeter keeps itself. */
	clientsOnly?: boolean;
	/** Sees standard input as it passes. */
	follow?: (chunks: AsyncIterable<Buffer>) => AsyncIterable<Buffer>;
}

/** What a command's paths and flags mean to the analysis. No paths mean the user's history. */
export async function openHistory(
	paths: string[],
	flags: HistoryFlags,
	{ follow, clientsOnly }: Choice = {},
): Promise<{ inputs: Input[]; options: HistoryOptions }> {
	const options = await readOptions(flags);
	if (paths.length === 0)
		return {
			inputs: chooseHistories(options.sources, clientsOnly ? [] : [KEPT_HISTORY, RUNS_FOLDER]),
			options: { ...options, found: true },
		};
	if (paths.includes("-") && process.stdin.isTTY) {
		throw new UsageError("- reads a pipe, and standard input is a terminal. Pipe a stream in, or give a path.");
	}
	const inputs = [...new Set(paths)].map((path) =>
		path === "-" ? { name: "standard input", chunks: follow?.(process.stdin) ?? process.stdin } : path,
	);
	return { inputs, options };
}

export async function readOptions({
	source,
	user,
	project,
	prices,
	cache = true,
}: HistoryFlags): Promise<HistoryOptions> {
	return {
		prices: await loadPrices(prices),
		sources: source?.includes("all") ? undefined : source,
		users: user,
		projects: project?.flatMap((await import("./spell-project.js")).spellProject),
		cache: cache ? findCache() : undefined,
		threads: readThreads(),
		workerUrl: new URL("./scan-worker.js", import.meta.url),
	};
}

function readThreads(): number | undefined {
	const given = process.env.FANMETER_THREADS;
	if (!given) return undefined;
	if (/^[1-9]\d?$/.test(given)) return Number(given);
	throw new UsageError(`FANMETER_THREADS is "${given}". Give a whole number from 1 to 99, or leave it unset.`);
}

function chooseHistories(sources: readonly string[] | undefined, own: string[]): string[] {
	const histories = findHistories({ env: process.env, home: homedir(), platform: process.platform });
	const wanted = histories.filter(({ source }) => sources?.includes(source) ?? true);
	const found = [...wanted.flatMap(({ paths }) => paths), ...own.filter(existsSync)];
	if (found.length === 0) {
		const places = wanted.map(({ label, usual }) => `no ${label} history in ${usual}`).join(", ");
		throw new UsageError(
			`There is ${places || "no usual place for the engine's event files"}. Set CLAUDE_CONFIG_DIR or CODEX_HOME if it is elsewhere, or give the path of a transcript or a stream. fanmeter advise --example shows what you would get.`,
		);
	}
	return found;
}

export async function loadPrices(path: string | undefined): Promise<PriceList> {
	return path === undefined ? {} : (await import("./read-prices.js")).readPrices(path);
}

export async function loadPricer(path: string | undefined): Promise<Pricer> {
	return createPricer({ prices: await loadPrices(path) });
}

export function printWarnings(warnings: Warning[]): void {
	for (const { message } of warnings.slice(0, MAX_WARNINGS_SHOWN)) printNotice(`warning: ${message}`);
	const more = warnings.length - MAX_WARNINGS_SHOWN;
	if (more > 0) printNotice(`warning: and ${more} more, which --json lists.`);
}
