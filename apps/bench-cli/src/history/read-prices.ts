// A file of its own, so that zod is loaded only for a price list: that takes as long as metering a small transcript.
import { type PriceList, priceListSchema } from "@fanmeter/metering";
import { readDataFile } from "../cli/read-file.js";

export function readPrices(path: string): Promise<PriceList> {
	return readDataFile(path, priceListSchema, "a price list");
}
