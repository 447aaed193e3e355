import type { Run } from "../corpus/schema.js";
import { lastWords } from "../process/output.js";
import type { Launched } from "./launch.js";
import type { Observed } from "./observe.js";

export interface RunFacts {
	reachedCap: boolean;
	billed: boolean;
	/** A command need not show its requests. */
	mayBeUnmetered: boolean;
}

export function judgeEnding(
	{ outcome, stderr, stoppedAtCap }: Launched,
	{ trees, unreadable }: Observed,
	{ reachedCap, billed, mayBeUnmetered }: RunFacts,
): Pick<Run, "status" | "error" | "interrupted_by"> {
	const { ending, failure, seconds } = outcome;
	const tree = trees.at(-1);
	if (ending === "stopped" && !stoppedAtCap) return { status: "interrupted", error: "it was stopped" };
	if (outcome.suspended)
		return {
			status: "interrupted",
			interrupted_by: "suspension",
			error: "fanmeter or the machine was suspended while it ran",
		};
	if (ending === "timed-out") return { status: "hung", error: `it was stopped after ${seconds.toFixed(1)} s` };
	if (ending === "flooded") return { status: "crashed", error: failure };
	if (reachedCap || stoppedAtCap)
		return { status: "interrupted", interrupted_by: "cap", error: "it reached --max-usd" };
	if (tree?.status === "failed" || tree?.status === "limit")
		return { status: "failed", error: lastWords(tree.error ?? tree.reply ?? "") };
	if (failure === null && mayBeUnmetered && !unreadable) return { status: "ok", error: undefined };
	if (failure === null && tree?.status === "completed" && tree.requests.length > 0)
		return billed ? { status: "ok", error: undefined } : { status: "failed", error: "it reported no tokens" };
	return {
		status: "crashed",
		error: [failure ?? unreadable ?? "it gave no result", lastWords(stderr)].filter(Boolean).join(": "),
	};
}
