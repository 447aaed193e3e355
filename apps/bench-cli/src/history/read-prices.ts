// A file of its own, so that zod is loaded only for a price list: that takes as long as metering a small transcript.
import { type PriceList, priceListSchema } from "@fanmeter/metering";
import { UsageError } from "../cli/failure.js";
import { checkData, readDataFile } from "../cli/read-file.js";

const TIMEOUT_MS = 15_000;
/** The price library publishes about 1 MB. */
const MAX_MB = 20;

/** From a file, or from a URL that holds JSON. */
export async function readPrices(place: string): Promise<PriceList> {
	if (!/^https?:\/\//i.test(place)) return readDataFile(place, priceListSchema, "a price list");
	const data = await download(place).catch((error: Error) => {
		const reason = error.cause instanceof Error ? error.cause.message : error.message;
		throw new UsageError(`Cannot read prices from ${place}: ${reason}. Check the address, or give a saved file.`);
	});
	return checkData(data, priceListSchema, `${place} is not a price list`);
}

async function download(url: string): Promise<unknown> {
	const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
	if (!response.ok) throw new Error(`it answered ${response.status}`);
	let bytes = 0;
	const limit = new TransformStream<Uint8Array, Uint8Array>({
		transform(chunk, output) {
			bytes += chunk.length;
			if (bytes > MAX_MB * 1e6) throw new Error(`it is larger than the limit of ${MAX_MB} MB`);
			output.enqueue(chunk);
		},
	});
	return new Response(response.body?.pipeThrough(limit)).json();
}
