import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import { UsageError } from "./failure.js";

/** Asks before money is spent. */
export function confirmStart(withoutTerminal: string, signal?: AbortSignal): Promise<boolean> {
	return confirm("Start it?", withoutTerminal, signal);
}

/** `withoutTerminal` is the error where nobody can be asked. */
export async function confirm(question: string, withoutTerminal: string, signal?: AbortSignal): Promise<boolean> {
	if (!process.stdin.isTTY) throw new UsageError(withoutTerminal);
	const terminal = createInterface({ input: process.stdin, output: process.stderr });
	// Ctrl-C and Ctrl-D close the terminal, and mean no. Node 20 then leaves the question unanswered for ever.
	const closed = once(terminal, "close").then(() => "");
	const asked = terminal.question(`${question} [y/N] `, { signal }).catch(() => "");
	const answer = await Promise.race([asked, closed]);
	terminal.close();
	return /^y(es)?$/i.test(answer.trim());
}
