export { adviseSession } from "../advice/advise-session.js";
export type { AppliedCheck, AppliedEdit } from "../advice/check/types.js";
export { describeDelegation, describeSaving } from "../advice/delegation/words.js";
export { findProjectFile, isStartedByHand } from "../advice/recommend/clients/clients.js";
export { findConfigFolder } from "../advice/recommend/remedy.js";
export {
	ADVICE_CODES,
	type Advice,
	BASES,
	type Basis,
	type Change,
	listSettings,
	type Person,
	type ReadingStretch,
	type Setting,
} from "../advice/recommend/types.js";
export type { Comparison } from "../advice/report/comparison.js";
export { extremes } from "../advice/report/payoff.js";
export { type AdviseOptions, advise } from "../advice/report/report.js";
export type {
	AdviceReport,
	Delegation,
	DelegationVerdict,
	Payoff,
	Rebuild,
	RebuildCause,
	Saving,
} from "../advice/types.js";
export { describeSize } from "../advice/words/advice.js";
export { roughPercent, roughTokens, roughUsd } from "../advice/words/figures.js";
export { CLASS_NAMES, describeComparison } from "../advice/words/spending.js";
