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
