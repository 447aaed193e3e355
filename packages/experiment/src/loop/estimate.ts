import { NO_USAGE, type Usage } from "@fanmeter/events";
import { costOfUsage } from "@fanmeter/metering";
import type { OwnCorpus } from "../corpus/schema.js";
import type { ArmPlan, RoundPlan } from "../setup/experiment.js";
import { type Bench, spentUsd } from "./bench.js";
import { mostRounds, roundsLeft } from "./schedule.js";

// Rough sizes, from the published corpus. They serve the estimate alone.
const BASE_TOKENS = { "claude-code": { main: 22_000, subagent: 10_000 }, engine: { main: 1000, subagent: 1000 } };
const TOKENS_PER_KB = 290;
const OUTPUT_TOKENS_PER_UNIT = 300;

type Question = Pick<Bench, "experiment" | "driver" | "pricer" | "corpus" | "maxUsd">;

/** What the rest of a live experiment may take. */
export interface Estimate {
	runs: number;
	/** How many runs a search or `rounds: "auto"` may come to. */
	mostRuns: number;
	models: string[];
	/** At API prices, and without the work of an experiment file's own units. Null where a model has no known price. */
	usd: number | null;
	spentUsd: number;
	maxUsd: number;
	corpus: OwnCorpus;
}

export function estimateSpend(question: Question): Estimate {
	const { experiment, corpus, maxUsd = 0 } = question;
	const { design } = corpus;
	const costs = roundsLeft(design, corpus.runs).flatMap((plan) =>
		experiment.arms.map((arm) => expectedUsd(question, arm, plan)),
	);
	const usd = costs.reduce((sum, cost) => sum + cost, 0);
	return {
		runs: costs.length,
		mostRuns: mostRounds(design) * design.arms.length,
		models: [...new Set(experiment.arms.map(({ model }) => model))],
		usd: Number.isNaN(usd) ? null : usd,
		spentUsd: spentUsd(corpus),
		maxUsd,
		corpus,
	};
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
