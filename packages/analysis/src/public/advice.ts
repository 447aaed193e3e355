export { adviseSession } from "../advice/advise-session.js";
export { extremes } from "../advice/report/payoff.js";
export { type AdviseOptions, advise } from "../advice/report/report.js";
export type {
	Advice,
	AdviceReport,
	Comparison,
	Delegation,
	DelegationVerdict,
	Payoff,
	Rebuild,
	RebuildCause,
	Saving,
	Setting,
} from "../advice/types.js";
export { describeDelegation, describeSaving } from "../advice/words/delegations.js";
export { roughUsd } from "../advice/words/figures.js";
export { CAUSE_NAMES, CLASS_NAMES, describeComparison } from "../advice/words/spending.js";
