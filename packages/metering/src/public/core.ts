export {
	type CachePolicy,
	cacheLifetimeMs,
	cachePolicy,
	LIFETIME_MS,
	type Lifetime,
	missUsd,
	promptUsd,
	writeRate,
	writtenLifetime,
} from "../cache/cache-model.js";
export { repriceRows } from "../cost-log/reprice.js";
export { type CostLogRow, costLogRow, rowSource, sessionOfRow } from "../cost-log/row.js";
export { addBucket, type Bucket, bucketOf, emptyBucket } from "../meter/bucket.js";
export { type Subtotal, subtotalOf } from "../meter/cells.js";
export { type DayRange, dayNamer, inRange } from "../meter/days.js";
export { type MeterGate, parseMeterGate } from "../meter/gate.js";
export { type Meter, type MeterOptions, meter } from "../meter/meter.js";
export type { PriceList } from "../pricing/own-prices.js";
export { contextWindow, createPricer, type Pricer, type RateQuery } from "../pricing/pricer.js";
export {
	type CostByClass,
	costByClass,
	costOfUsage,
	costWithSearches,
	type Rates,
	type Speed,
} from "../pricing/rates.js";
export { billLedger } from "../settle/bills.js";
export { addCharge, type Bill, type Charge, chargedRates, spendOf } from "../settle/charge.js";
export {
	growTree,
	type PricedAgent,
	type PricedTree,
	priceLedger,
	priceRun,
	STATED_COSTS_ONLY,
	settle,
} from "../settle/priced-tree.js";
