import { listPerfettoEvents, numberAgents, type Segment, secondsIn, type Trace } from "@fanmeter/analysis";
import { type Convert, type PricedRun, type RunPlace, tracePriced } from "@fanmeter/analysis/node";
import { groupBy } from "@fanmeter/events";
import type { GenAiSpan } from "@fanmeter/metering/spans";
import { MOST_RUNS, shareableTrace, trimForPage } from "@fanmeter/viewer/share";
import { renderJson } from "../../output/text.js";
import type { TraceFlags } from "./flags.js";
import { renderLists } from "./json.js";
import { encodeList, type RunOutput, withoutLists } from "./run-output.js";

export type Recipe = Pick<TraceFlags, "format" | "detail" | "touching">;

/** How many runs' text is printed. */
export function countTextRuns({ format, detail, touching }: Recipe): number {
	if (touching !== undefined) return Infinity;
	if (format === "html") return detail ? MOST_RUNS : 0;
	if (format === "perfetto" || format === "otlp") return detail ? Infinity : 0;
	return format === "table" || format === "markdown" ? 0 : Infinity;
}

/** It runs on every thread that converts runs. */
export async function prepareConversion({ format, detail, touching }: Recipe): Promise<Convert<RunOutput>> {
	if (format === "events") return ({ events }) => ({ parts: [encodeList(events, renderLines)] });
	if (format === "otlp") {
		const { listSpans, toOtlp } = await import("@fanmeter/metering/spans");
		const [head, tail] = `${renderJson(toOtlp([]))}\n`.split(/(?<="spans":\[)/) as [string, string];
		const render = (spans: GenAiSpan[]): string => renderItems(toOtlp(spans).resourceSpans[0].scopeSpans[0].spans);
		return ({ tree }, _, pricer) => ({
			parts: [encodeList(listSpans(tree, pricer, { content: detail }), render, { head, separator: ",", tail })],
		});
	}
	return async (run, place, pricer) => {
		const trace = await tracePriced(run, pricer, { touching, explain: format === "html" });
		if (format === "html") return { trace: trimForPage(trace, place.number), parts: [] };
		if (format === "json") return renderLists(place.isOnly ? trace : numberAgents(trace, place.number));
		if (format !== "perfetto") return { trace: await trimForTable(trace, run, place), parts: [] };
		const events = listPerfettoEvents(detail ? trace : shareableTrace(trace), { detail, firstPid: place.number });
		return { trace: withoutLists(trace), parts: [encodeList(events, renderItems, { separator: "," })] };
	};
}

function renderLines(values: object[]): string {
	return values.map((value) => `${renderJson(value)}\n`).join("");
}

function renderItems(values: object[]): string {
	return renderJson(values).slice(1, -1);
}

/** A table has a row for each agent, and the last reply. It needs none of their calls. */
async function trimForTable(trace: Trace, run: PricedRun, { inLastGroup }: RunPlace): Promise<Trace> {
	const agents = trace.agents.map((agent) => ({ ...agent, context: null, summary: null, text: "" }));
	const told = inLastGroup && !trace.reply ? await run.readAgent(trace.runs[0]?.root_id ?? "") : null;
	const runs = trace.runs.map((one) => ({ ...one, prompt: null, reply: null, error: told?.error ?? one.error }));
	return {
		...trace,
		runs,
		agents,
		tool_calls: [],
		requests: [],
		critical_path: sumPath(trace.critical_path),
		reply: told?.reply ?? trace.reply,
	};
}

/** One segment for each agent and kind, as long as all of theirs together. */
function sumPath(path: Segment[]): Segment[] {
	return Array.from(groupBy(path, ({ agent_id, kind }) => `${kind} ${agent_id}`).values(), (own) => ({
		...own[0],
		started_at: 0,
		ended_at: secondsIn(own) * 1000,
	}));
}
