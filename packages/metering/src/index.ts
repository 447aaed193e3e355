export type { PriceList } from "./pricing/own-prices.js";
export { priceListSchema } from "./pricing/price-list-schema.js";
export { createPricer, type Pricer, type RateQuery } from "./pricing/pricer.js";
export { type CostByClass, costByClass, costOfUsage, type Rates } from "./pricing/rates.js";
export { billRun, type RunBill } from "./settle/bill-run.js";
