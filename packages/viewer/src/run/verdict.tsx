import type { Delegation } from "@fanmeter/analysis";
import type { ReactNode } from "react";

/** Whether a delegation paid, with analysis's sentence on it. */
export interface Judgement extends Pick<Delegation, "agent_ids" | "verdict" | "saved_low_usd"> {
	message: string;
}

// These stand beside a bill, where "Paid" would read as a payment.
const LABELS = { paid: "Saved money", lost: "Cost more", unclear: "Came out close" };

export function nameVerdict({ verdict, saved_low_usd }: Pick<Judgement, "verdict" | "saved_low_usd">): string {
	return saved_low_usd === null ? "Cannot say" : LABELS[verdict];
}

export function Verdict({
	of,
	groupSize = 1,
}: {
	of: Pick<Judgement, "verdict" | "saved_low_usd"> & { message?: string };
	/** For a badge on the first of several agents that were judged together. */
	groupSize?: number;
}): ReactNode {
	return (
		<span className="verdict" data-verdict={of.verdict} title={of.message}>
			{groupSize > 1 ? `These ${groupSize} ${nameVerdict(of).toLowerCase()}` : nameVerdict(of)}
		</span>
	);
}
