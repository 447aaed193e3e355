import { measureTranscript } from "@fanmeter/analysis/node";
import { appendCostLog } from "@fanmeter/metering/node";
import { InputError } from "@fanmeter/stream-parser";
import { printWarnings, readOptions } from "../history/inputs.js";
import { printNotice } from "../output/text.js";
import { readHookInput } from "./input.js";

/** Exits 0 when there is nothing to record, and 1, which Claude Code shows and goes on, when the set-up is wrong. */
export async function runRecord({ log, prices }: { log: string; prices?: string }): Promise<void> {
	try {
		const { transcript } = await readHookInput();
		if (transcript === null) {
			printNotice("Nothing was recorded: standard input must be a Claude Code hook's JSON, with transcript_path.");
			return;
		}
		const options = await readOptions({ prices });
		await appendCostLog(log, async () => {
			const { row, warnings } = await measureTranscript(transcript, options);
			printWarnings(warnings);
			return row;
		});
	} catch (error) {
		printNotice(`Nothing was recorded in ${log}: ${(error as Error).message}`);
		// A session that ends before its first message has no transcript.
		if (!(error instanceof InputError)) process.exitCode = 1;
	}
}
