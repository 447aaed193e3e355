import type { Trace } from "@fanmeter/analysis";
import { formatCount, formatPercent, formatSeconds, formatSpend, plural, shorten } from "@fanmeter/metering/figures";
import { type Child, h } from "hastscript";
import type { Table } from "../../output/document.js";
import { columnsOf } from "../../report/tables.js";
import { figure } from "../chart.js";
import { type PageOptions, renderPage } from "../page.js";
import { facts, folded, headline, note, section, table } from "../parts.js";
import { warningSection } from "../privacy.js";
import { callSection, costSection } from "./spending.js";
import { clockOf, type Lane, secondsIn, type Timeline, timelinesOf } from "./timeline.js";
import { LANES_A_CHART, laneCost, waterfall } from "./waterfall.js";

const MOST_RUNS = 20;
const MOST_CHARTS = 100;

export function renderTracePage(trace: Trace, { detail }: PageOptions): string {
	const timelines = timelinesOf(trace);
	const lanes = timelines.flatMap((timeline) => timeline.lanes);
	const titleOf = (index: number): string => (timelines.length > 1 ? `Run ${index + 1}` : "Waterfall");
	return renderPage({
		command: "trace",
		detail,
		simulated: trace.runs.map((run) => run.simulated),
		header: verdict(trace),
		sections: [
			...timelines.slice(0, MOST_RUNS).map((timeline, index) => runSection(titleOf(index), timeline, detail)),
			timelines.length > MOST_RUNS
				? note(`Only the first ${MOST_RUNS} runs are drawn. Trace fewer files to see the rest.`)
				: null,
			costSection(lanes, trace),
			callSection(lanes, trace, detail),
			warningSection(trace.warnings, detail),
		],
	});
}

function verdict({ runs, agents, total, tool_calls, parallelism, critical_path: path }: Trace): Child[] {
	const cost = formatSpend(total);
	const who = `${plural(agents.length, "agent")}${runs.length > 1 ? ` in ${runs.length} runs` : ""}`;
	const time = parallelism ? `took ${formatSeconds(parallelism.wall_seconds)} and ` : "";
	const share = (kind: string): string =>
		formatPercent(secondsIn(path.filter((segment) => segment.kind === kind)) / secondsIn(path));
	const unfinished = runs.filter(({ status }) => status !== "completed");
	const statuses = [...new Set(unfinished.map(({ status }) => status))].join(", ");
	return [
		headline(`${who} ${time}${cost === "no price" ? "used a model with no known price" : `cost ${cost}`}.`),
		unfinished.length > 0
			? h(
					"p.callout.caution",
					`${runs.length > 1 ? plural(unfinished.length, "run") : "The run"} did not complete in this input (status: ${statuses}).`,
				)
			: null,
		secondsIn(path) > 0
			? h(
					"p",
					`The critical path was ${share("model")} model requests, ${share("tool")} tool calls and ${share("wait")} waiting.`,
				)
			: null,
		facts([
			["Requests", formatCount(total.requests)],
			["Tool calls", formatCount(tool_calls.length)],
			["Mean agents at once", parallelism?.average.toFixed(2) ?? "unknown"],
			["Most agents at once", parallelism ? formatCount(parallelism.peak) : "unknown"],
		]),
	];
}

function runSection(title: string, { run, lanes }: Timeline, detail: boolean | undefined): Child {
	const clock = clockOf(lanes);
	const texts = { Project: run.project, Prompt: run.prompt, Reply: run.reply, Error: run.error };
	const told = Object.entries(detail ? texts : {}).map(([name, text]) => (text ? folded(name, h("pre", text)) : null));
	if (clock === null)
		return section(
			title,
			note("The input has no clock, so there is nothing to draw."),
			table(agentTable(lanes, detail)),
			...told,
		);
	const chart = (some: Lane[]): Child =>
		figure({
			label: "When each agent's requests and tool calls ran",
			...waterfall(some, clock),
			simulated: run.simulated,
			table: agentTable(some, detail),
		});
	// The root lasts the whole run, so a close-up that held it would be none.
	const close = lanes.length > LANES_A_CHART ? lanes.slice(1, 1 + MOST_CHARTS * LANES_A_CHART) : [];
	const closeUps = Array.from({ length: Math.ceil(close.length / LANES_A_CHART) }, (_, index) => {
		const some = close.slice(index * LANES_A_CHART, (index + 1) * LANES_A_CHART);
		return folded(`#${some[0]?.number} to #${some.at(-1)?.number}`, chart(some));
	});
	const hints = [
		"A row for each agent. The underline is the critical path: the steps that the end of the run waited for.",
		clock.idle.length > 0 && `Dashed lines mark where ${formatSeconds(secondsIn(clock.idle))} of idle time is cut out.`,
	];
	return section(
		title,
		note(hints.filter(Boolean).join(" ")),
		chart(lanes),
		...(close.length > 0
			? [h("h3", `A closer look at ${plural(close.length, "subagent")}`), h("div.choices", ...closeUps)]
			: []),
		...told,
	);
}

function agentTable(lanes: Lane[], detail: boolean | undefined): Table {
	return {
		kind: "table",
		columns: columnsOf(
			["Agent", ...(detail ? ["Goal"] : []), "Status"],
			["Depth", "Time", "On the critical path", "Requests", "Calls", "Own cost"],
		),
		rows: lanes.map((lane) => [
			lane.label,
			...(detail ? [shorten(lane.agent.goal, 200)] : []),
			lane.agent.status,
			String(lane.agent.depth),
			lane.agent.seconds === null ? "unknown" : formatSeconds(lane.agent.seconds),
			lane.critical.length > 0 ? formatSeconds(secondsIn(lane.critical)) : "",
			formatCount(lane.agent.own.requests),
			formatCount(lane.agent.tool_calls),
			laneCost(lane),
		]),
	};
}
