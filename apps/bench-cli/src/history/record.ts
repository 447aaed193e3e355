import { basename, dirname, resolve } from "node:path";
import { addAbortSignal } from "node:stream";
import { json } from "node:stream/consumers";
import { type CostLogRow, costLogRow, type PriceList } from "@fanmeter/metering";
import { appendCostLog } from "@fanmeter/metering/node";
import { InputError } from "@fanmeter/stream-parser";
import { printNotice } from "../output/text.js";
import type { RecordFlags } from "./commands.js";
import { loadPrices, printWarnings } from "./inputs.js";
import { scan } from "./scan.js";

const STDIN_TIMEOUT_MS = 3000;

/** Exits 0 when there is nothing to record, and 1, which Claude Code shows and goes on, when the set-up is wrong. */
export async function runRecord({ log, prices }: RecordFlags): Promise<void> {
	try {
		const transcript = await transcriptOfHook();
		if (transcript === null) {
			printNotice("Nothing was recorded: standard input must be a Claude Code hook's JSON, with transcript_path.");
			return;
		}
		const priceList = await loadPrices(prices);
		await appendCostLog(log, () => measure(transcript, priceList));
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

async function measure(transcript: string, prices: PriceList): Promise<CostLogRow> {
	const own = await scan([transcript], prices, { cache: true });
	printWarnings(own.warnings);
	// A fork begins with a copy of its original, which has rows of its own. Only its folder can tell the two apart.
	const forked = own.files.some((file) => file.forked);
	const { summaries } = forked ? await scan([dirname(transcript), transcript], prices, { cache: true }) : own;
	const [sessions, named] = [own.files.flatMap((file) => file.sessions), basename(transcript, ".jsonl")];
	const wanted = new Set(sessions.includes(named) ? [named] : sessions);
	const cells = summaries.flatMap((subtotal) => subtotal.cells).filter(({ session }) => wanted.has(session.id));
	return costLogRow(transcript, { cells }, new Date());
}
