export type { Input } from "./scan/gather.js";
export { type History, type Run, readRuns, scanHistory } from "./scan/history.js";
export type { ScanOptions } from "./scan/skim-files.js";
export type { Warning } from "./scan/warnings.js";
