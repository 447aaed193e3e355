import { existsSync } from "node:fs";
import { wordStatus } from "@fanmeter/analysis";
import { readSessionState } from "@fanmeter/analysis/node";
import { readOptions } from "../history/inputs.js";
import { inertLine, printText } from "../output/text.js";
import { readHookInput } from "./input.js";

/** Claude Code shows nothing of a command that fails, so a fault is the line itself. */
export async function runStatusline(flags: { prices?: string }): Promise<void> {
	const line = await describe(flags).catch((error: Error) => `fanmeter: ${error.message}`);
	printText(`${inertLine(line)}\n`);
}

async function describe(flags: { prices?: string }): Promise<string> {
	const { transcript } = await readHookInput();
	if (transcript === null) return "fanmeter: standard input must be Claude Code's status JSON, with transcript_path.";
	// A session has no transcript before its first message.
	const state = existsSync(transcript) ? await readSessionState(transcript, await readOptions(flags)) : null;
	return state ? wordStatus(state, Date.now()) : "no requests yet";
}
