import { modelId } from "@fanmeter/delegation/models";
import { NO_USAGE, type Usage } from "@fanmeter/events";
import { costOfUsage } from "@fanmeter/metering";
import { type Detectable, detectableDifference } from "@fanmeter/stats";
import { mostRuns, roundsLeft } from "../compare/schedule.js";
import { intervalLevel } from "../corpus/looks.js";
import type { OwnCorpus, Warmup } from "../corpus/schema.js";
import { KINDS } from "../drivers/kinds.js";
import { primesSubagent } from "../priming.js";
import type { ArmPlan, RoundPlan } from "../setup/experiment.js";
import { type Bench, driverFor } from "./bench.js";
import { spentUsd } from "./spend.js";
import { warmupsDue } from "./warm-up.js";

// Rough sizes, from the published corpus. They serve the estimate alone.
const TOKENS_PER_KB = 290;
const OUTPUT_TOKENS_PER_UNIT = 300;

type Question = Pick<Bench, "experiment" | "drivers" | "pricer" | "corpus" | "maxUsd">;

/** What the rest of a live experiment may take. */
export interface Estimate {
	runs: number;
	/** How many runs a search or `rounds: "auto"` may come to. */
	mostRuns: number;
	/** Priming requests and whole warm-up runs. They are in `usd`, and not in `runs`. */
	warmups: { priming: number; whole: number };
	models: string[];
	/** Arms that run a command of their own. They are not in `usd`, and the cap sees only what they print. */
	commandArms: string[];
	/** For a scored suite, the least difference that it is likely to show, or null if it is too small for any. */
	detectable?: Detectable | null;
	/** At API prices, and without the work of an experiment file's own units. Null where a model has no known price. */
	usd: number | null;
	spentUsd: number;
	maxUsd: number;
	corpus: OwnCorpus;
}

export function estimateSpend(question: Question): Estimate {
	const { experiment, corpus, maxUsd = 0 } = question;
	const { design } = corpus;
	const plans = roundsLeft(design, corpus.runs);
	const [first = { n: 1, round: 0 }] = plans;
	const metered = experiment.arms.filter(({ command }) => !command);
	const warmups = (arm: ArmPlan): Warmup["kind"][] => warmupsDue(corpus, arm.name, driverFor(question, arm.name));
	const costs = metered.flatMap((arm) => [
		...plans.map((plan) => expectedUsd(question, arm, plan)),
		...warmups(arm).map((kind) => expectedUsd(question, arm, kind === "whole" ? first : { n: 0, round: 0 })),
	]);
	const usd = costs.reduce((sum, cost) => sum + cost, 0);
	const count = (kind: Warmup["kind"]): number => experiment.arms.flatMap(warmups).filter((one) => one === kind).length;
	return {
		runs: plans.length * design.arms.length,
		mostRuns: mostRuns(design),
		warmups: { priming: count("priming"), whole: count("whole") },
		models: [...new Set(metered.map(({ model }) => model))],
		commandArms: experiment.arms.flatMap(({ name, command }) => (command ? name : [])),
		...(design.scored &&
			design.tasks && { detectable: detectableDifference(design.tasks.length, intervalLevel(design)) }),
		usd: Number.isNaN(usd) ? null : usd,
		spentUsd: spentUsd(corpus),
		maxUsd,
		corpus,
	};
}

/** NaN when the arm's model has no known price. */
function expectedUsd(question: Question, arm: ArmPlan, { n, size }: RoundPlan): number {
	const {
		corpus: { design },
		pricer,
	} = question;
	const kb = design.crossover?.variable === "unit_kb" ? size : design.unit_kb;
	const rates = pricer.ratesFor({ model: modelId(arm.model) });
	const driver = driverFor(question, arm.name).name;
	const base = KINDS[driver].baseTokens;
	// Priming has no units, and writes the whole of the client's own prompts.
	const primed = { ...NO_USAGE, cache_write_5m_tokens: base.main + (primesSubagent(arm, driver) ? base.subagent : 0) };
	const usage = n === 0 ? primed : expectedUsage(arm, n, (kb ?? 0) * TOKENS_PER_KB, base);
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
