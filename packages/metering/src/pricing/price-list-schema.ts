import * as z from "zod";
import type { PriceList } from "./own-prices.js";

const rate = z.number().nonnegative();
const multiplier = z.number().positive().optional();

const rates = z.strictObject({
	input: rate,
	output: rate,
	cache_write_5m: rate.optional(),
	cache_write_1h: rate.optional(),
	cache_read: rate.optional(),
	web_searches: rate.optional(),
});

/** Strict, since a misspelt rate would otherwise be priced at its default without a word. */
const ownPrices = z.record(
	z.string(),
	rates.extend({
		long_context: rates.extend({ above: z.int().positive() }).optional(),
		fast_multiplier: multiplier,
		flex_multiplier: multiplier,
		ultrafast_multiplier: multiplier,
	}),
);

const tiered = z.object({ base: rate, tiers: z.array(z.object({ start: rate, price: rate })) });
const prices = z.record(z.string(), z.union([rate, tiered]));
const constraint = z.union([
	z.object({ start_date: z.iso.date() }),
	z.object({ start_time: z.string(), end_time: z.string() }),
]);
const conditional = z.object({ constraint: constraint.optional(), prices });
const match = z.union([
	...["equals", "starts_with", "ends_with", "contains", "regex"].map((rule) => z.strictObject({ [rule]: z.string() })),
	...["and", "or"].map((rule) => z.strictObject({ [rule]: z.array(z.lazy((): z.ZodType => match)) })),
]);

/** The data that `@pydantic/genai-prices` publishes, cut down to what pricing reads. */
const publishedPrices = z
	.array(
		z.object({
			id: z.string(),
			models: z.array(
				z.object({
					id: z.string(),
					match,
					context_window: z.number().optional(),
					prices: z.union([prices, z.array(conditional).min(1)]),
					price_variants: z.array(conditional.extend({ when: z.record(z.string(), z.string()) })).optional(),
				}),
			),
		}),
	)
	.min(1);

/** A union would report only that neither form fits, and not which field is wrong. */
export const priceListSchema = z.unknown().transform((data, context) => {
	const result = (Array.isArray(data) ? publishedPrices : ownPrices).safeParse(data);
	for (const { path, message } of result.error?.issues ?? []) context.addIssue({ code: "custom", path, message });
	return result.data;
}) as z.ZodType<PriceList, PriceList>;
