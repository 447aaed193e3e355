export { appendCostLog } from "./cost-log/append.js";
export { openEventFile } from "./recorder/event-file.js";
