import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import { NO_USAGE, type Usage } from "@fanmeter/events";
import { costOfUsage } from "@fanmeter/metering";
import { formatUsd } from "@fanmeter/metering/figures";
import { UsageError } from "../../cli/failure.js";
import { printNotice } from "../../output/text.js";
import type { ArmPlan, RoundPlan } from "../setup/experiment.js";
import { type Bench, spentUsd } from "./bench.js";
import { mostRounds, roundsLeft } from "./schedule.js";

// Rough sizes, from the published corpus. They serve the estimate alone.
const BASE_TOKENS = { "claude-code": { main: 22_000, subagent: 10_000 }, engine: { main: 1000, subagent: 1000 } };
const TOKENS_PER_KB = 290;
const OUTPUT_TOKENS_PER_UNIT = 300;

type Question = Pick<Bench, "experiment" | "driver" | "pricer" | "corpus" | "maxUsd" | "signal">;

/** Shows what a live run may cost, and returns only after a yes. */
export async function askToSpend(question: Question, yes: boolean): Promise<void> {
	printNotice(describeSpend(question));
	if (yes) return;
	if (!process.stdin.isTTY)
		throw new UsageError(
			"A live run needs a yes, and there is no terminal to ask on. Add --yes, or --sim to run free.",
		);
	const terminal = createInterface({ input: process.stdin, output: process.stderr });
	// Ctrl-C and Ctrl-D close the terminal, and mean no. Node 20 then leaves the question unanswered for ever.
	const closed = once(terminal, "close").then(() => "");
	const asked = terminal.question("Start it? [y/N] ", { signal: question.signal }).catch(() => "");
	const answer = await Promise.race([asked, closed]);
	terminal.close();
	if (!/^y(es)?$/i.test(answer.trim())) throw new UsageError("Not started, and nothing was spent. --sim runs it free.");
}

function describeSpend(question: Question): string {
	const { experiment, corpus, maxUsd = 0 } = question;
	const { design } = corpus;
	const costs = roundsLeft(design, corpus.runs).flatMap((plan) =>
		experiment.arms.map((arm) => expectedUsd(question, arm, plan)),
	);
	const usd = costs.reduce((sum, cost) => sum + cost, 0);
	const count = `${design.crossover ? "up to " : ""}${costs.length} runs`;
	const models = [...new Set(experiment.arms.map(({ model }) => model))].join(" and ");
	const unknownWork = design.definition_digest ? ", plus the work of your own units" : "";
	const spent = spentUsd(corpus);
	return [
		`This is a live run on your own account: ${count} of ${models}.`,
		Number.isNaN(usd)
			? "There is no estimate, since a model has no known price."
			: `Estimate at API prices: about ${formatUsd(usd)}${unknownWork}.`,
		design.rounds === "auto" &&
			`While the answer is unclear it goes on, to at most ${mostRounds(design) * design.arms.length} runs.`,
		`It stops at ${formatUsd(maxUsd)} (--max-usd)${spent > 0 ? `, of which ${formatUsd(spent)} is spent` : ""}.`,
	]
		.filter(Boolean)
		.join("\n");
}

/** NaN when the arm's model has no known price. */
function expectedUsd({ corpus: { design }, driver, pricer }: Question, arm: ArmPlan, { n, size }: RoundPlan): number {
	const kb = design.crossover?.variable === "unit_kb" ? size : design.unit_kb;
	const rates = pricer.ratesFor({ model: arm.model });
	const usage = expectedUsage(arm, n, (kb ?? 0) * TOKENS_PER_KB, BASE_TOKENS[driver.name]);
	return rates ? costOfUsage(usage, rates) : Number.NaN;
}

function expectedUsage(
	{ behaviour }: ArmPlan,
	n: number,
	unit: number,
	base: { main: number; subagent: number },
): Usage {
	const subagents = behaviour === "fanout" ? n : behaviour === "packed" ? 1 : 0;
	const turns = behaviour === "serial" ? n : 1;
	return {
		...NO_USAGE,
		// The main thread is taken at the dearer lifetime, which is a subscription's.
		cache_write_1h_tokens: subagents > 0 ? base.main / 2 : base.main / 2 + n * unit,
		cache_write_5m_tokens: subagents > 0 ? (subagents * base.subagent) / 2 + n * unit : 0,
		cache_read_tokens: (turns + 0.5) * base.main + 1.5 * subagents * base.subagent + ((turns - 1) * n * unit) / 2,
		output_tokens: n * OUTPUT_TOKENS_PER_UNIT,
	};
}
