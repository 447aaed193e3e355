import type { RunResult } from "../setup/result.js";

export interface Finding {
	status: "passed" | "failed" | "skipped";
	/** What was seen. */
	detail: string;
	/** What to do about it. */
	remedy?: string;
}

/** Thrown to end a check. With `endsAll`, no later check could go better. */
export class Verdict extends Error {
	constructor(
		readonly finding: Finding,
		readonly endsAll = false,
	) {
		super(finding.detail);
	}
}

const REPORT_IT = "The endpoint refuses a request that the engine needs. Please report it, with this output.";
const BAD_KEY = "Check the API key, and that its account may use this model.";
const REMEDIES: Record<number, string> = {
	400: REPORT_IT,
	401: BAD_KEY,
	402: "Add credit to the account.",
	403: BAD_KEY,
	404: "Check the model's id and the base URL.",
	422: REPORT_IT,
	429: "The account is at its rate limit. Try again later.",
};

export function fail(detail: string, remedy: string): never {
	throw new Verdict({ status: "failed", detail, remedy });
}

export function skip(detail: string): never {
	throw new Verdict({ status: "skipped", detail });
}

/** For an agent that did not complete. `refusal` is the last error that the provider threw, if any. */
export function explainEnd(
	{ status, code, error: detail = "It did not complete." }: Pick<RunResult, "status" | "code" | "error">,
	refusal: { statusCode?: number } | undefined,
): Verdict {
	const failed = (remedy: string, endsAll = false): Verdict =>
		new Verdict({ status: "failed", detail, remedy }, endsAll);
	if (status === "cancelled") return new Verdict({ status: "skipped", detail: "It was stopped." }, true);
	// The run's own words name what was left of the cap, which is no figure that the user gave.
	if (code === "maxUsd")
		return new Verdict(
			{
				status: "skipped",
				detail: "The next call could have passed the cap on all checks.",
				remedy: "Raise the cap: --max-usd, or maxUsd from code.",
			},
			true,
		);
	if (code === "maxTokens")
		return new Verdict({ status: "skipped", detail, remedy: "Give the model's prices, to cap it in dollars." }, true);
	if (code === "quota") return failed("The account has no credit or quota left. Waiting will not help.", true);
	if (code === "maxSeconds") return failed("The endpoint is too slow, or hangs. Check it and any proxy before it.");
	if (status === "limit" || code === "empty_answer") return failed("Try again, or with a stronger model.");
	if (!refusal) return failed("The endpoint broke off its reply. Look at its log, and at any proxy before it.");
	if (!refusal.statusCode) return failed("Check the base URL, and that this machine can reach it.");
	return failed(REMEDIES[refusal.statusCode] ?? "The fault is at the endpoint. Try again later.");
}
