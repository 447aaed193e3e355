import { resolve } from "node:path";
import { readSessionState, wordStatus } from "@fanmeter/analysis/status";
import { InputError } from "@fanmeter/stream-parser";
import { readOptions } from "../history/inputs.js";
import { inertLine, printText } from "../output/text.js";
import { readHookInput } from "./input.js";

/** Claude Code shows nothing of a command that fails, so a fault is the line itself. */
export async function runStatusline(path: string | undefined, flags: { prices?: string }): Promise<void> {
	const line = await describe(path, flags).catch((error: Error) => `fanmeter: ${error.message}`);
	printText(`${inertLine(line)}\n`);
}

async function describe(path: string | undefined, flags: { prices?: string }): Promise<string> {
	const { transcript, promptCache } =
		path === undefined ? await readHookInput() : { transcript: resolve(path), promptCache: {} };
	if (transcript === null) return "fanmeter: standard input must be Claude Code's status JSON, with transcript_path.";
	const state = await readSessionState(transcript, await readOptions(flags)).catch((error) => {
		// Before its first message a session has no transcript, or one of bookkeeping alone.
		if (error instanceof InputError && ["not_found", "nothing_to_read"].includes(error.code)) return null;
		throw error;
	});
	return state ? wordStatus(state, Date.now(), promptCache) : "no requests yet";
}
