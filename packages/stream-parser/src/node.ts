export { type FoundHistory, findHistories, SOURCE_NAMES } from "./scan/find-histories.js";
export type { Input } from "./scan/gather.js";
export type { History, ReadOptions } from "./scan/history.js";
export { openRuns, type RunGroup, readRuns } from "./scan/read-runs.js";
export type { Run } from "./scan/run.js";
export { type ScanOptions, scanHistory } from "./scan/scan-history.js";
export type { Warning } from "./scan/warnings.js";
export type { Machine } from "./sources/source.js";
