import { basename } from "node:path";
import { crc32 } from "node:zlib";
import { createPricer, type PriceList, type Subtotal, settle, subtotalOf } from "@fanmeter/metering";
import { type History, type Input, scanHistory } from "@fanmeter/stream-parser/node";
import envPaths from "env-paths";

const DAY_MS = 86_400_000;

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
	return JSON.stringify([basename(import.meta.url), crc32(JSON.stringify([zoneOffsets(), prices]))]);
}

/** The time zone's rules, day by day since Claude Code came out. Asking Intl for its name takes ten times as long. */
function zoneOffsets(): number[] {
	const [start, end] = [Date.UTC(2025, 0), Date.UTC(new Date().getUTCFullYear() + 1, 0)];
	return Array.from({ length: (end - start) / DAY_MS }, (_, day) => new Date(start + day * DAY_MS).getTimezoneOffset());
}
