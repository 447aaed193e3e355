// The report without the loop, and the words and groupings that a view of it needs.

export { type CrossoverResult, SIZE_UNITS } from "../compare/crossover.js";
export type { RatioComparison, Subject } from "../compare/ratios.js";
export type { ArmSummary, ScoreComparison } from "../compare/scores.js";
export { clientVersions } from "../corpus/client-versions.js";
export { runFailures } from "../corpus/controls.js";
export { isCompared, listArms } from "../corpus/pairs.js";
export { readCorpus } from "../corpus/read.js";
export type { Arm, Corpus, Metric, Run } from "../corpus/schema.js";
export { CONTROLS, type ControlResult, describeHarm } from "./audit.js";
export { buildReport, type Comparison, type Report, roundReport } from "./build.js";
export {
	COST_CLASS_KEYS,
	COST_CLASSES,
	type CostMechanism,
	hasCacheSplit,
	meanDollars,
	REPRICINGS,
} from "./cost-mechanism.js";
export { isFailure } from "./findings/finding.js";
export { type Gate, type GateResult, parseGate } from "./gates.js";
export { describeCost, formatArmUsd } from "./summary.js";
export {
	armName,
	capitalise,
	formatDifference,
	formatInterval,
	formatRatio,
	formatScore,
	runName,
	workName,
} from "./wording.js";
