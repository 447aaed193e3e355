import { scanHistory } from "@fanmeter/stream-parser/node";
import { createPricer, meter, priceLedger, subtotalOf } from "../src/index.js";

process.env.TZ = "UTC";

export const TOKENS = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];

export async function subtotalsOf(paths) {
	return (
		await scanHistory(paths, { summarise: (ledger) => priceLedger(ledger, createPricer()).map(subtotalOf) })
	).summaries.flat();
}

export const meterOf = async (paths, options) => meter(await subtotalsOf(paths), options);

export function sumOf(buckets, fields = TOKENS) {
	return Object.fromEntries(fields.map((field) => [field, buckets.reduce((sum, bucket) => sum + bucket[field], 0)]));
}

export const billed = (ledger, fields = TOKENS) =>
	sumOf(
		ledger.map(({ usage }) => usage),
		fields,
	);

/** Dollars are summed in different orders, so they are compared to a billionth. */
export const rounded = (value) =>
	JSON.parse(JSON.stringify(value, (_, item) => (typeof item === "number" ? Number(item.toFixed(9)) : item)));
