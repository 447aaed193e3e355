import { appendFile, chmod, mkdir, readFile, truncate } from "node:fs/promises";
import { dirname } from "node:path";
import type { RunEvent } from "@fanmeter/events";
import { isObject } from "./agents/reply.js";
import { parseInput } from "./calls/parts.js";
import { SetupError } from "./setup/error.js";
import type { Journal } from "./setup/options.js";

const OWNER_ONLY = 0o600;
const LINE_START = '{"type":"';

/**
 * A run's journal in a file of its own, which only its owner can read. Spread the result into the run's options: it
 * resumes what the file holds, or starts anew if there is none.
 */
export async function openJournal(path: string): Promise<{ journal: Journal; resumeFrom: RunEvent[] }> {
	await mkdir(dirname(path), { recursive: true, mode: 0o700 });
	await appendFile(path, "", { mode: OWNER_ONLY });
	const bytes = await readFile(path);
	const whole = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
	const refuse = (line: number): never => {
		throw new SetupError("invalid_journal", `Cannot resume: line ${line} of ${path} is not an event of a run.`);
	};
	const lines = whole.toString().trim().split("\n").filter(Boolean);
	const resumeFrom = lines.map((line, at) => parseEvent(line) ?? refuse(at + 1));
	// A crash can leave half a line, which must go before anything is appended. Anything else there is not ours to cut.
	const rest = bytes.subarray(whole.length).toString();
	if (!rest.startsWith(LINE_START) && !LINE_START.startsWith(rest.replaceAll("\0", ""))) refuse(lines.length + 1);
	await truncate(path, whole.length);
	await chmod(path, OWNER_ONLY);
	const append = (events: RunEvent[]): Promise<void> =>
		appendFile(path, events.map((event) => `${JSON.stringify(event)}\n`).join(""), { mode: OWNER_ONLY, flush: true });
	return { journal: { append }, resumeFrom };
}

function parseEvent(line: string): RunEvent | undefined {
	const event = parseInput(line);
	return isObject(event) && "seq" in event ? (event as RunEvent) : undefined;
}
