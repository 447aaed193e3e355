export { STATUS_LABELS, type Status, StatusIcon, StatusLabel } from "./parts/status.js";
export { describeWait, formatSpendSoFar } from "./run/doing.js";
export { RunView, type RunViewProps } from "./run/run-view.js";
export { type Judgement, Verdict } from "./run/verdict.js";
