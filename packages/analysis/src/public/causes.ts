export { type BillPart, growBill } from "../causes/bill-tree.js";
export { type CallAction, describeCall } from "../causes/describe-call.js";
export { type ExplainedAgent, type ExplainedCall, explainSession } from "../causes/explain-session.js";
export { type BillByCause, CAUSES, type Cause, type CauseRow } from "../causes/types.js";
export {
	CAUSE_LABELS,
	CAUSE_MEANINGS,
	describePart,
	describeRebuilds,
	describeUnused,
	listCauses,
	REBUILD_LABELS,
} from "../causes/words.js";
