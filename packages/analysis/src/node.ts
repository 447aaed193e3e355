export { type AdviseFilesOptions, adviseFiles } from "./node/advise-files.js";
export { type GuardOptions, guardAgent, guardSpawn } from "./node/guard.js";
export { type MeterFilesOptions, type MeterWithCauses, measureTranscript, meterFiles } from "./node/meter-files.js";
export type { HistoryOptions } from "./node/options.js";
export { forEachRun, type PricedRun, type RunsRead } from "./node/read-runs.js";
export { readSessionState } from "./node/session-state.js";
export { type SpooledTrace, spoolTrace } from "./node/spool-trace.js";
export { summariseFiles } from "./node/summarise.js";
export { type TraceOptions, traceFiles } from "./node/trace-files.js";
