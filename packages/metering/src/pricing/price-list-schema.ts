import * as z from "zod";
import type { PriceList } from "./own-prices.js";

const rate = z.number().nonnegative();

const rates = z.strictObject({
	input: rate,
	output: rate,
	cache_write_5m: rate.optional(),
	cache_write_1h: rate.optional(),
	cache_read: rate.optional(),
	web_searches: rate.optional(),
});

/** Strict, since a misspelt rate would otherwise be priced at its default without a word. */
export const priceListSchema: z.ZodType<PriceList, PriceList> = z.record(
	z.string(),
	rates.extend({
		long_context: rates.extend({ above: z.int().positive() }).optional(),
		fast_multiplier: z.number().positive().optional(),
	}),
);
