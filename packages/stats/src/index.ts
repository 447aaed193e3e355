export type { LevelOptions } from "./check.js";
export { clopperPearson, clopperPearsonUpper } from "./clopper-pearson.js";
export { compareMedians, type MedianComparison } from "./compare-medians.js";
export {
	type Crossover,
	type CrossoverCurvePoint,
	type CrossoverOptions,
	type CrossoverSample,
	crossoverCurve,
	searchCrossover,
} from "./crossover/search.js";
export { type Detectable, detectableDifference } from "./difference/detectable.js";
export { type PairedDifference, pairedDifference } from "./difference/paired-difference.js";
export { signFlipTest } from "./difference/sign-flip.js";
export { type Interval, median, medianInterval } from "./median.js";
export { type Pair, type PairedRatio, pairedRatio, type Verdict } from "./paired-ratio.js";
export { type RankTest, rankTest, type Stratum } from "./rank-test.js";
export { MAX_AUTO_ROUNDS, type StopDecision, stoppingRule } from "./stopping-rule.js";
