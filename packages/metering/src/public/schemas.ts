export { readCostLog } from "../cost-log/read.js";
export { priceListSchema } from "../pricing/price-list-schema.js";
