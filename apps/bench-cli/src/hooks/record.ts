import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { printNotice } from "../output/text.js";
import { readHookInput } from "./input.js";

/** Claude Code kills a plugin's `SessionEnd` hook 1.5 s after it began, whatever its timeout. */
const SESSION_END_MS = 1000;

/** Exits 0 when there is nothing to record, and 1, which Claude Code shows and goes on, when the set-up is wrong. */
export async function runRecord({ log, prices }: { log: string; prices?: string }): Promise<void> {
	try {
		const { event, transcript } = await readHookInput();
		if (transcript === null) {
			printNotice("Nothing was recorded: standard input must be a Claude Code hook's JSON, with transcript_path.");
			return;
		}
		if (event === "SessionEnd" && (await recordApart(transcript))) return;
		// Loaded only now, so that a slow machine has started the other process before the hook is killed.
		await (await import("./append-row.js")).appendRow(log, transcript, prices);
	} catch (error) {
		printNotice(`Nothing was recorded in ${log}: ${(error as Error).message}`);
		process.exitCode = 1;
	}
}

/** Runs this command again in a process that outlives the hook, and waits while it may. False if that one fails in time. */
async function recordApart(transcript: string): Promise<boolean> {
	const child = spawn(process.execPath, process.argv.slice(1), {
		detached: true,
		stdio: ["pipe", "ignore", "ignore"],
		windowsHide: true,
	});
	child.stdin.on("error", () => {}).end(JSON.stringify({ transcript_path: transcript }));
	const timeUp = setTimeout(Math.max(0, SESSION_END_MS - performance.now()), [0], { ref: false });
	const [exitCode] = await Promise.race([once(child, "exit").catch(() => [1]), timeUp]);
	child.unref();
	return exitCode === 0;
}
