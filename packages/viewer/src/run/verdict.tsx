import type { Delegation } from "@fanmeter/analysis";
import type { ReactNode } from "react";

/** Whether a delegation paid, with analysis's sentence on it. */
export interface Judgement extends Pick<Delegation, "agent_ids" | "verdict" | "saved_low_usd"> {
	message: string;
}

const LABELS = { paid: "Paid", lost: "Did not pay", unclear: "Too close" };

export function nameVerdict({ verdict, saved_low_usd }: Pick<Judgement, "verdict" | "saved_low_usd">): string {
	return saved_low_usd === null ? "Cannot say" : LABELS[verdict];
}

export function Verdict({
	of,
}: {
	of: Pick<Judgement, "verdict" | "saved_low_usd"> & { message?: string };
}): ReactNode {
	return (
		<span className="verdict" data-verdict={of.verdict} title={of.message}>
			{nameVerdict(of)}
		</span>
	);
}
