import { statSync } from "node:fs";
import { openRuns } from "@fanmeter/stream-parser/node";
import { UsageError } from "../cli/failure.js";
import { choosePaths } from "../history/example.js";
import type { HistoryFlags, PeriodFlags } from "../history/flags.js";
import { openHistory } from "../history/inputs.js";
import { explainMissing, sortNames } from "../history/names.js";
import { printNotice, printText } from "../output/text.js";
import { createAnswers } from "./answers.js";
import { openBrowser } from "./open-browser.js";
import { serve } from "./server.js";

interface ViewFlags extends HistoryFlags, PeriodFlags {
	port?: number;
	open: boolean;
	example?: boolean;
}

export async function runView(names: string[], flags: ViewFlags): Promise<void> {
	const { paths, sessions } = sortNames(names);
	if (sessions.length > 1)
		throw new UsageError(`${sessions.join(" and ")} are no files. Give at most one session to open.`);
	for (const path of paths) checkPath(path);
	const chosen = choosePaths(paths, flags);
	const answers = await createAnswers(chosen, flags);
	const session = sessions.length > 0 ? await findSession(chosen, sessions, flags) : undefined;
	const { address, visited } = await serve(answers, flags.port);
	const place = Object.entries({ session, since: flags.since, until: flags.until }).filter(
		(entry): entry is [string, string] => !!entry[1],
	);
	const link = place.length > 0 ? `${address}#${new URLSearchParams(place)}` : address;
	printText(`${link}\n`);
	printNotice(
		"The link shows your prompts and tool output to anyone on this machine who has it. Press Ctrl+C to stop.",
	);
	if (flags.open)
		await openBrowser(link, visited).catch(() => printNotice("No browser could be opened. Paste the link into one."));
}

/** The whole id, by which the page knows it. */
async function findSession(paths: string[], sessions: string[], flags: ViewFlags): Promise<string | undefined> {
	const { inputs, options } = await openHistory(paths, flags);
	const index = options.cache && { folder: options.cache.folder };
	return (await openRuns(inputs, { ...options, sessions, index }).catch(explainMissing)).sessions[0];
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
