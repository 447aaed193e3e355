import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type CostLogRow, createPricer, type PriceList, type Pricer, sessionOfRow } from "@fanmeter/metering";
import type { History, Input, Warning } from "@fanmeter/stream-parser/node";
import { UsageError } from "../cli/failure.js";
import { printNotice } from "../output/text.js";

const MAX_WARNINGS_SHOWN = 20;

/** No paths mean the user's whole history. `follow` sees standard input as it passes. */
export function inputsOf(paths: string[], follow = (chunks: AsyncIterable<Buffer>) => chunks): Input[] {
	if (paths.length === 0) return historyFolders();
	if (paths.includes("-") && process.stdin.isTTY) {
		throw new UsageError("- reads a pipe, and standard input is a terminal. Pipe a stream in, or give a path.");
	}
	return [...new Set(paths)].map((path) =>
		path === "-" ? { name: "standard input", chunks: follow(process.stdin) } : path,
	);
}

/** Some 1.0 releases kept their history under ~/.config. */
function historyFolders(): string[] {
	const { CLAUDE_CONFIG_DIR: configured, XDG_CONFIG_HOME: config } = process.env;
	const homes = configured
		? configured.split(",")
		: [join(homedir(), ".claude"), join(config || join(homedir(), ".config"), "claude")];
	const folders = homes.map((home) => join(home.trim(), "projects"));
	const found = folders.filter(existsSync);
	// An empty folder is an error only when it is the only one.
	const used = found.length > 1 ? found.filter(hasTranscript) : found;
	if (used.length > 0) return used;
	throw new UsageError(
		`There is no Claude Code history in ${folders[0]}. Set CLAUDE_CONFIG_DIR to its folder, or give the path of a transcript or a stream.`,
	);
}

function hasTranscript(folder: string): boolean {
	const entries = readdirSync(folder, { withFileTypes: true });
	return entries.some((entry) =>
		entry.isDirectory() ? hasTranscript(join(folder, entry.name)) : entry.name.endsWith(".jsonl"),
	);
}

export async function loadPrices(path: string | undefined): Promise<PriceList> {
	return path === undefined ? {} : (await import("./checked.js")).readPrices(path);
}

export async function loadPricer(path: string | undefined): Promise<Pricer> {
	return createPricer({ prices: await loadPrices(path) });
}

/** The cost-log rows of transcripts that are not themselves among the inputs. */
export async function logRowsOf(history: History): Promise<{ rows: CostLogRow[]; warnings: Warning[] }> {
	if (history.logRows.length === 0) return { rows: [], warnings: [] };
	const { rows, warnings } = (await import("./checked.js")).readCostLog(history.logRows);
	const paths = new Set(history.files.map(({ path }) => path));
	// Claude Code's clean-up can delete a transcript and leave its subagents' files.
	const sessions = new Set(history.files.flatMap((file) => (file.subagent ? [] : file.sessions)));
	const isInput = (row: CostLogRow): boolean => paths.has(realPath(row.transcript)) || sessions.has(sessionOfRow(row));
	return { rows: rows.filter((row) => !isInput(row)), warnings };
}

function realPath(path: string): string {
	return existsSync(path) ? realpathSync(path) : path;
}

export function printWarnings(warnings: Warning[]): void {
	for (const { message } of warnings.slice(0, MAX_WARNINGS_SHOWN)) printNotice(`warning: ${message}`);
	const more = warnings.length - MAX_WARNINGS_SHOWN;
	if (more > 0) printNotice(`warning: and ${more} more, which --json lists.`);
}
