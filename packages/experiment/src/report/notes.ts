import { countTouched, isParents } from "../corpus/calls.js";
import { isCompared, listArms } from "../corpus/pairs.js";
import type { Corpus, Run } from "../corpus/schema.js";
import { isUnfinished } from "../loop/schedule.js";
import { runName, someOf } from "./wording.js";

/** What a reader must know to weigh the figures, though nothing went wrong. */
export function notesOn(corpus: Corpus): string[] {
	const { simulated, design, provenance: { sim_speed: speed, sim_fault: fault } = {} } = corpus;
	const inexact = corpus.runs.filter((run) => isCompared(run) && run.usage_exact === false).map(runName);
	return [
		isUnfinished(corpus) &&
			"The experiment is unfinished, so these figures may change. The same command, on the same --out folder, resumes it.",
		inexact.length > 0 &&
			`Tokens and dollars are a lower bound in runs with a request that gave no final count (${someOf(inexact)}).`,
		simulated && "A simulator stood in for the model, so these figures are no evidence about real models.",
		speed &&
			speed !== 1 &&
			`The simulator ran at speed ${speed}, which scales the model's time but not the client's. Its wall ratios are calibrated at speed 1 alone.`,
		fault && `The simulator was told to inject the fault ${fault}.`,
		design?.rounds === "auto" &&
			!design.crossover &&
			`The stopping rule set the number of rounds and gives the ${design.primary_metric ?? "wall"} verdict. The intervals do not allow for the early stop.`,
		baselineBatches(corpus) &&
			"The baseline asked for several units in one reply, so it is not sequential. Add the serial arm to compare with one unit a turn.",
	].filter((note) => typeof note === "string" && note !== "") as string[];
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
