export interface Finding {
	code:
		| "control-failed"
		| "results-mismatch"
		| "gate-failed"
		| "too-few-rounds"
		| "unpaired-round"
		| "tool-mix-differs"
		| "too-few-tasks"
		| "uniform-scores"
		| "order-effect"
		| "cache-split-missing";
	message: string;
	/** What a program printed. It stands apart from the message, which is fit to post. */
	output?: string;
}

/** These end the command with exit code 1, and stand before every figure. */
export const isFailure = ({ code }: Finding): boolean =>
	code === "control-failed" || code === "results-mismatch" || code === "gate-failed";
