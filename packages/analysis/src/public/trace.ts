export { criticalPath, isTimed, type Segment, workOf } from "../trace/critical-path.js";
export { joined, type Parallelism } from "../trace/parallelism.js";
export {
	type Activity,
	buildTrace,
	type Touching,
	type Trace,
	type TraceAgent,
	type TraceRun,
} from "../trace/trace.js";
