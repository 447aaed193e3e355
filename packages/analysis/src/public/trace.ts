export { isTimed, listWork } from "../trace/critical-path.js";
export { joinTraces } from "../trace/join.js";
export { joined } from "../trace/parallelism.js";
export { toPerfetto } from "../trace/perfetto.js";
export { traceRun } from "../trace/trace.js";
export type {
	Parallelism,
	Segment,
	Touching,
	Trace,
	TraceAgent,
	TraceRequest,
	TraceRun,
	Warning,
} from "../trace/types.js";
