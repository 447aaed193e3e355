import { STATUS_LABELS, type Status, StatusIcon } from "@fanmeter/viewer";
import type { ReactNode } from "react";
import type { Run } from "../api/types.js";

/** "Completed" is kept for a turn that answered, and whose every task did. */
export function judgeTurn({ status, outcome, approvals }: Run): { label: string; looks: Status } {
	if (approvals.length > 0) return { label: "Needs your approval", looks: "queued" };
	if (status === "completed" && outcome) {
		if (outcome.written.trim() === "") return { label: "Empty reply", looks: "limit" };
		if (outcome.troubles.length > 0) return { label: "Partly done", looks: "limit" };
	}
	return { label: STATUS_LABELS[status], looks: status };
}

export function TurnStatus({ run }: { run: Run }): ReactNode {
	const { label, looks } = judgeTurn(run);
	return (
		<span className="status">
			<StatusIcon status={looks} />
			{label}
		</span>
	);
}
