export { isTimed, listWork } from "../trace/critical-path.js";
export { explainTrace } from "../trace/explain.js";
export { joinTraces, numberAgents } from "../trace/join.js";
export { listPerfettoEvents, toPerfetto } from "../trace/perfetto.js";
export { findOpenAgents, listRunning, markRunning, type OpenAgents } from "../trace/running.js";
export { coverAll, joined, listWaits, type Span, secondsIn, type Timed, timeAgent, toSpans } from "../trace/times.js";
export { countAgents, traceRun } from "../trace/trace.js";
export type {
	Parallelism,
	Segment,
	Touching,
	Trace,
	TraceAgent,
	TraceCall,
	TraceRequest,
	TraceRun,
	Warning,
} from "../trace/types.js";
export { CONTEXT_CAUSES } from "../trace/types.js";
