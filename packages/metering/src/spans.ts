export { type GenAiSpan, listSpans } from "./spans/list-spans.js";
export { toOtlp } from "./spans/otlp.js";
