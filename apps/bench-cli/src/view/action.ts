import { statSync } from "node:fs";
import { readAdvice } from "../advise/read-advice.js";
import { UsageError } from "../cli/failure.js";
import { choosePaths } from "../history/example.js";
import type { HistoryFlags, PeriodFlags } from "../history/flags.js";
import { openHistory } from "../history/inputs.js";
import { printNotice, printText } from "../output/text.js";
import { createAnswers } from "./answers.js";
import { openBrowser } from "./open-browser.js";
import { serve } from "./server.js";

interface ViewFlags extends HistoryFlags, PeriodFlags {
	port?: number;
	open: boolean;
	example?: boolean;
}

export async function runView(paths: string[], flags: ViewFlags): Promise<void> {
	for (const path of paths) checkPath(path);
	const chosen = choosePaths(paths, flags);
	const { inputs, options } = await openHistory(chosen, flags);
	const { address, visited } = await serve(
		createAnswers(inputs, options, (period) => readAdvice(chosen, { ...flags, ...period })),
		flags.port,
	);
	const period = Object.entries({ since: flags.since, until: flags.until }).filter(([, day]) => day);
	const link = period.length > 0 ? `${address}#${period.map((pair) => pair.join("=")).join("&")}` : address;
	printText(`${link}\n`);
	printNotice(
		"The link shows your prompts and tool output to anyone on this machine who has it. Press Ctrl+C to stop.",
	);
	if (flags.open)
		await openBrowser(link, visited).catch(() => printNotice("No browser could be opened. Paste the link into one."));
}

/** The inputs are read later, and more than once, so a mistake would otherwise show only in the browser. */
function checkPath(path: string): void {
	const stats = path === "-" ? null : statSync(path, { throwIfNoEntry: false });
	if (stats === undefined)
		throw new UsageError(`${path} does not exist. Give a transcript, a stream or a folder of them.`);
	if (!stats?.isFile() && !stats?.isDirectory())
		throw new UsageError(
			`${path} is a pipe, which cannot be read twice. Save it to a file, and view that as it grows.`,
		);
}
