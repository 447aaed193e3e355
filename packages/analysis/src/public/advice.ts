export { adviseSession } from "../advice/advise-session.js";
export { describeDelegation, describeSaving } from "../advice/delegation/words.js";
export { type Advice, listSettings, type Setting } from "../advice/recommend/types.js";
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
export { roughUsd } from "../advice/words/figures.js";
export { CLASS_NAMES, describeComparison } from "../advice/words/spending.js";
