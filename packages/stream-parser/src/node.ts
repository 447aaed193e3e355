export type { Input } from "./scan/gather.js";
export type { History, Run } from "./scan/history.js";
export { readRuns } from "./scan/read-runs.js";
export { type ScanOptions, scanHistory } from "./scan/scan-history.js";
export type { Warning } from "./scan/warnings.js";
