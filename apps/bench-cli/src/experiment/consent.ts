import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import type { Estimate } from "@fanmeter/experiment";
import { formatUsd } from "@fanmeter/metering/figures";
import { UsageError } from "../cli/failure.js";
import { printNotice } from "../output/text.js";

/** Shows what a live run may cost, and asks. */
export async function askToSpend(
	estimate: Estimate,
	{ yes, signal }: { yes?: boolean; signal: AbortSignal },
): Promise<boolean> {
	printNotice(describeSpend(estimate));
	if (yes) return true;
	if (!process.stdin.isTTY)
		throw new UsageError(
			"A live run needs a yes, and there is no terminal to ask on. Add --yes, or --sim to run free.",
		);
	const terminal = createInterface({ input: process.stdin, output: process.stderr });
	// Ctrl-C and Ctrl-D close the terminal, and mean no. Node 20 then leaves the question unanswered for ever.
	const closed = once(terminal, "close").then(() => "");
	const asked = terminal.question("Start it? [y/N] ", { signal }).catch(() => "");
	const answer = await Promise.race([asked, closed]);
	terminal.close();
	return /^y(es)?$/i.test(answer.trim());
}

function describeSpend({ runs, mostRuns, models, usd, spentUsd, maxUsd, corpus: { design } }: Estimate): string {
	const unknownWork = design.definition_digest ? ", plus the work of your own units" : "";
	return [
		`This is a live run on your own account: ${design.crossover ? "up to " : ""}${runs} runs of ${models.join(" and ")}.`,
		usd === null
			? "There is no estimate, since a model has no known price."
			: `Estimate at API prices: about ${formatUsd(usd)}${unknownWork}.`,
		design.rounds === "auto" && `While the answer is unclear it goes on, to at most ${mostRuns} runs.`,
		`It stops at ${formatUsd(maxUsd)} (--max-usd)${spentUsd > 0 ? `, of which ${formatUsd(spentUsd)} is spent` : ""}.`,
	]
		.filter(Boolean)
		.join("\n");
}
