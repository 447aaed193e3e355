import { stat } from "node:fs/promises";
import { foldEvents, type RunEvent, type RunTree } from "@fanmeter/events";
import type { Driver } from "../drivers/driver.js";
import { MAX_OUTPUT_BYTES, readOutput } from "../process/output.js";

/** What a run's process showed of its work. */
export interface Observed {
	events: RunEvent[];
	/** One for each session, and none for a command whose output is no stream. */
	trees: RunTree[];
	reply: string | null;
	/** Why its output could not be read, if so. */
	unreadable?: string;
}

/** Never throws for what a process printed, so that no output can keep a folder from being resumed. */
export async function observeRun(driver: Driver, rawPath: string): Promise<Observed> {
	try {
		const runs = await readSessions(driver, rawPath);
		const trees = runs.map((events) => foldEvents(events));
		const isReply = driver.name === "command" && trees.length === 0;
		return { events: runs.flat(), trees, reply: isReply ? await readOutput(rawPath) : (trees.at(-1)?.reply ?? null) };
	} catch (error) {
		return {
			events: [],
			trees: [],
			reply: null,
			unreadable: `its output cannot be read (${(error as Error).message})`,
		};
	}
}

async function readSessions(driver: Driver, rawPath: string): Promise<RunEvent[][]> {
	if ("parseEvents" in driver) return [driver.parseEvents(await readOutput(rawPath))];
	return (await stat(rawPath)).size > MAX_OUTPUT_BYTES ? [] : driver.readRuns(rawPath);
}
