export { appendCostLog } from "./cost-log/append.js";
