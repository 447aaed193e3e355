import type { Reply, SimRequest } from "@fanmeter/simulator";
import { type Brief, readPrompt } from "../prompt.js";
import { spawnCalls, subagentAnswers } from "./spawning.js";
import { nextCallFor, outputLines, withPreloadsAsResults } from "./unit-work.js";

/**
 * The bench's stand-in for a model. It does what the prompt orders with whichever tools are offered, and answers with
 * the lines that hold the prompt's first quoted phrase. It has no answer key: all it reports, it has read in a result.
 */
export function benchPolicy(given: SimRequest): Reply {
	const request = withPreloadsAsResults(given);
	const brief = request.tools.length > 0 ? readPrompt(request.prompt) : null;
	if (!brief) return { text: "OK" };
	const delegates = brief.behaviour === "fanout" || brief.behaviour === "packed";
	const toolCalls = delegates ? delegate(brief, request) : work(brief, request);
	if (toolCalls.length > 0)
		return { text: delegates ? "I will hand this work to subagents." : "I will start on the work.", toolCalls };
	return { text: answer(brief, delegates ? subagentAnswers(request) : outputLines(request), request) };
}

type Calls = { name: string; input: unknown }[];

function delegate(brief: Brief, request: SimRequest): Calls {
	const peeks = request.faults.has("parent-reads") ? work({ ...brief, units: brief.units.slice(0, 1) }, request) : [];
	return [...spawnCalls(brief, request), ...peeks];
}

function work({ units, behaviour }: Brief, request: SimRequest): Calls {
	const calls = units.flatMap((unit) => nextCallFor(unit, request) ?? []);
	return behaviour === "serial" ? calls.slice(0, 1) : calls;
}

function answer({ task, units, delegated }: Brief, lines: string[], { faults }: SimRequest): string {
	const phrase = /"([^"\n]+)"/.exec(task)?.[1];
	const found = phrase === undefined ? [] : lines.filter((line) => line.includes(phrase)).map((line) => line.trim());
	if (faults.has("lost-marker") && !delegated) found.pop();
	const report = found.join("\n") || "There is nothing to report.";
	return delegated ? `I have finished ${units.join(", ")}. This is what I found:\n${report}` : report;
}
