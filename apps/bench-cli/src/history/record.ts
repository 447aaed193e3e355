import { basename, dirname, resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { json } from "node:stream/consumers";
import { type CostLogRow, costLogRow, type Pricer, settle } from "@fanmeter/metering";
import { appendCostLog } from "@fanmeter/metering/node";
import { InputError } from "@fanmeter/stream-parser";
import { scanHistory } from "@fanmeter/stream-parser/node";
import { printNotice } from "../output/text.js";
import type { RecordFlags } from "./commands.js";
import { loadPricer, printWarnings, scanOptions } from "./inputs.js";

const STDIN_TIMEOUT_MS = 3000;

/** Exits 0 when there is nothing to record, and 1, which Claude Code shows and goes on, when the set-up is wrong. */
export async function runRecord({ log, prices }: RecordFlags): Promise<void> {
	try {
		const transcript = await transcriptOfHook();
		if (transcript === null) {
			printNotice("Nothing was recorded: standard input must be a Claude Code hook's JSON, with transcript_path.");
			return;
		}
		const pricer = await loadPricer(prices);
		await appendCostLog(log, () => measure(transcript, pricer));
	} catch (error) {
		printNotice(`Nothing was recorded in ${log}: ${(error as Error).message}`);
		// A session that ends before its first message has no transcript.
		if (!(error instanceof InputError)) process.exitCode = 1;
	}
}

async function transcriptOfHook(): Promise<string | null> {
	const stdin = addAbortSignal(AbortSignal.timeout(STDIN_TIMEOUT_MS), process.stdin);
	const hook = (await json(stdin).catch(() => null)) as { transcript_path?: unknown } | null;
	return typeof hook?.transcript_path === "string" && hook.transcript_path !== ""
		? resolve(hook.transcript_path)
		: null;
}

async function measure(transcript: string, pricer: Pricer): Promise<CostLogRow> {
	const own = await scanHistory([transcript], scanOptions(true));
	printWarnings(own.warnings);
	// A fork begins with a copy of its original, which has rows of its own. Only its folder can tell the two apart.
	const { ledger } = own.files.some(({ forked }) => forked)
		? await scanHistory([dirname(transcript), transcript], scanOptions(true))
		: own;
	const sessions = new Set(own.ledger.agents.map(({ session }) => session.id));
	const named = basename(transcript, ".jsonl");
	const charges = settle(ledger, pricer).charges.filter(({ session: { id } }) =>
		sessions.has(named) ? id === named : sessions.has(id),
	);
	return costLogRow(transcript, charges, new Date());
}
