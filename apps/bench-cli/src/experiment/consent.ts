import type { Estimate } from "@fanmeter/experiment";
import { formatUsd, plural } from "@fanmeter/metering/figures";
import { confirmStart } from "../cli/confirm.js";
import { printNotice } from "../output/text.js";

/** Shows what a live run may cost, and asks. */
export async function askToSpend(
	estimate: Estimate,
	{ yes, signal }: { yes?: boolean; signal: AbortSignal },
): Promise<boolean> {
	printNotice(describeSpend(estimate));
	if (yes) return true;
	return confirmStart(
		"A live run needs a yes, and there is no terminal to ask on. Add --yes, or --sim to run free.",
		signal,
	);
}

function describeSpend(estimate: Estimate): string {
	const {
		runs,
		mostRuns,
		warmups,
		models,
		commandArms,
		corpus: { design },
	} = estimate;
	const agents = [...models, ...(commandArms.length > 0 ? ["your own command"] : [])].join(" and ");
	const first = [
		warmups.whole > 0 && plural(warmups.whole, "warm-up run"),
		warmups.priming > 0 && `${plural(warmups.priming, "short run")} to fill the cache`,
	].filter(Boolean);
	return [
		`This is a live run on your own account: ${design.crossover ? "up to " : ""}${runs} runs of ${agents}${first.length > 0 ? `, after ${first.join(" and ")}` : ""}.`,
		models.length > 0 && describeEstimate(estimate),
		design.rounds === "auto" && `While the answer is unclear it goes on, to at most ${mostRuns} runs.`,
		describePower(estimate),
		describeCap(estimate),
	]
		.filter(Boolean)
		.join("\n");
}

/** Nothing tells beforehand whether a command will show what it spends, so no cap is promised for one. */
function describeCap({ models, commandArms, spentUsd, maxUsd }: Estimate): string {
	const cap = `${formatUsd(maxUsd)} (--max-usd)${spentUsd > 0 ? `, of which ${formatUsd(spentUsd)} is spent` : ""}`;
	if (commandArms.length === 0) return `It stops at ${cap}.`;
	const counted =
		models.length > 0 ? "Only the other arms' spend, and such a stream's, counts" : "Only such a stream counts";
	return (
		`There is no estimate and no cap for ${commandArms.join(" or ")}: fanmeter cannot see what a command spends, unless it ` +
		`prints a stream that fanmeter reads. ${counted} toward the ${cap}.`
	);
}

function describeEstimate({ usd, corpus: { design } }: Estimate): string {
	if (usd === null)
		return "There is no estimate, since a model has no known price. --prices gives it one. Until then, the cap counts its tokens at Opus's prices.";
	if (design.tasks)
		return `Estimate at API prices: about ${formatUsd(usd)} to start the agents, plus the work of your tasks, which is usually far more.`;
	return `Estimate at API prices: about ${formatUsd(usd)}${design.definition_digest ? ", plus the work of your own units" : ""}.`;
}

function describePower({ detectable, corpus: { design } }: Estimate): string | undefined {
	if (detectable === undefined) return undefined;
	const tasks = plural(design.tasks?.length ?? 0, "task");
	if (detectable === null)
		return `With ${tasks}, no difference in score can be detected, however many rounds run. Add tasks for a verdict.`;
	return (
		`With ${tasks} that pass or fail, it can detect a difference in score of about ${detectable.difference.toFixed(2)} or more: ` +
		`a verdict needs at least ${detectable.wins} tasks won, with none lost. A smaller difference needs more tasks.`
	);
}
