// What needs zod lies here and is imported only when used: loading zod takes as long as metering a small transcript.
import { type PriceList, priceListSchema } from "@fanmeter/metering";
import { readDataFile } from "../cli/read-file.js";

export { readCostLog } from "@fanmeter/metering";

export function readPrices(path: string): Promise<PriceList> {
	return readDataFile(path, priceListSchema, "a price list");
}
