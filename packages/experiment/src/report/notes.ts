import { atLeast, formatUsd, plural } from "@fanmeter/metering/figures";
import { isUnfinished } from "../compare/schedule.js";
import { countTouched, isParents } from "../corpus/calls.js";
import { plannedLooks } from "../corpus/looks.js";
import { hasScore, isCompared, listArms, sum } from "../corpus/pairs.js";
import type { Corpus, Run } from "../corpus/schema.js";
import { listSome, runName } from "./wording.js";

/** What a reader must know to weigh the figures, though nothing went wrong. */
export function listNotes(corpus: Corpus): string[] {
	const { simulated, design, provenance: { sim_speed: speed, sim_fault: fault } = {} } = corpus;
	const inexact = corpus.runs.filter((run) => isCompared(run) && run.usage_exact === false).map(runName);
	const unmetered = [...new Set(corpus.runs.flatMap(({ arm, metered }) => (metered === false ? arm : [])))];
	const looks = plannedLooks(design);
	return [
		corpus.halted && `It stopped early, because the ${corpus.halted.arm} arm kept failing before its first request.`,
		isUnfinished(corpus) &&
			"The experiment is unfinished, so these figures may change. The same command, on the same --out folder, resumes it.",
		inexact.length > 0 &&
			`Tokens and dollars are a lower bound in runs with a request that gave no final count (${listSome(inexact)}).`,
		unmetered.length > 0 &&
			`Tokens and dollars are unknown for ${unmetered.join(" and ")}, whose command printed no stream that fanmeter reads.`,
		design?.scored &&
			corpus.runs.some((run) => hasScore(run) && run.status !== "ok") &&
			"A run that hung, crashed or gave up scores 0, and what it spent counts toward its arm's cost per success.",
		describeWarmups(corpus),
		looks &&
			`It may stop after ${looks.join(", ")} rounds. The intervals are widened to allow for those ${looks.length} looks.`,
		simulated && "A simulator stood in for the model, so these figures are no evidence about real models.",
		speed &&
			speed !== 1 &&
			`The simulator ran at speed ${speed}, which scales the model's time but not the client's. Its wall ratios are calibrated at speed 1 alone.`,
		fault && `The simulator was told to inject the fault ${fault}.`,
		design?.rounds === "auto" &&
			!design.crossover &&
			!looks &&
			`The stopping rule set the number of rounds and gives the ${design.primary_metric ?? "wall"} verdict. The intervals do not allow for the early stop.`,
		baselineBatches(corpus) &&
			"The baseline asked for several units in one reply, so it is not sequential. Add the serial arm to compare with one unit a turn.",
	].filter((note) => typeof note === "string" && note !== "") as string[];
}

function describeWarmups({ warmups = [] }: Corpus): string | undefined {
	if (warmups.length === 0) return undefined;
	const known = warmups.flatMap(({ cost }) => cost ?? []);
	const spent = known.length > 0 ? ` and ${atLeast(formatUsd(sum(known)), known.length < warmups.length)}` : "";
	return `Warming the prompt cache took ${plural(warmups.length, "further run")}${spent}, which no other figure includes.`;
}

function baselineBatches(corpus: Corpus): boolean {
	const arms = listArms(corpus);
	const baseline = arms.at(-1);
	if (baseline?.behaviour !== "inline" || arms.some(({ behaviour }) => behaviour === "serial")) return false;
	return corpus.runs.some((run) => run.arm === baseline.name && isCompared(run) && batches(run));
}

function batches({ n, tool_calls = [] }: Run): boolean {
	const calls = tool_calls.filter((call) => isParents(call) && call.turn !== undefined);
	return new Set(calls.map(({ turn }) => turn)).size < countTouched(calls, n);
}
