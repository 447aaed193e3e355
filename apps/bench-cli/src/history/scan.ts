import { basename } from "node:path";
import { createPricer, type PriceList, type Subtotal, settle, subtotalOf } from "@fanmeter/metering";
import { type History, type Input, scanHistory } from "@fanmeter/stream-parser/node";
import envPaths from "env-paths";

export function scan(
	inputs: Input[],
	prices: PriceList,
	{ cache }: { cache: boolean },
): Promise<History & { summaries: Subtotal[] }> {
	const pricer = createPricer({ prices });
	return scanHistory(inputs, {
		summarise: (ledger) => subtotalOf(settle(ledger, pricer)),
		workerUrl: new URL("./scan-worker.js", import.meta.url),
		index: cache ? { folder: envPaths("fanmeter", { suffix: "" }).cache, key: indexKey(prices) } : undefined,
	});
}

/** This chunk's name is a hash of its code and of all that it imports, the list prices included. */
function indexKey(prices: PriceList): string {
	const zone = process.env.TZ ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
	return JSON.stringify([basename(import.meta.url), zone, prices]);
}
