import { measureTranscript } from "@fanmeter/analysis/node";
import { appendCostLog } from "@fanmeter/metering/node";
import { InputError } from "@fanmeter/stream-parser";
import { printWarnings, readOptions } from "../history/inputs.js";
import { printNotice } from "../output/text.js";

export async function appendRow(log: string, transcript: string, prices: string | undefined): Promise<void> {
	const options = await readOptions({ prices });
	try {
		await appendCostLog(log, async () => {
			const { row, warnings } = await measureTranscript(transcript, options);
			printWarnings(warnings);
			return row;
		});
	} catch (error) {
		// A session that ends before its first message has no transcript.
		if (!(error instanceof InputError)) throw error;
		printNotice(`Nothing was recorded in ${log}: ${error.message}`);
	}
}
