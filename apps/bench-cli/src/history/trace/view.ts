import { countAgents, type Segment, type Touching, type Trace, type TraceAgent } from "@fanmeter/analysis";
import { groupBy } from "@fanmeter/events";
import { formatCount, formatSeconds, formatSpend, plural, SIMULATED, shorten } from "@fanmeter/metering/figures";
import { right } from "../../output/columns.js";
import { type Block, printDocument, type Table } from "../../output/document.js";
import { withBranches } from "./tree-lines.js";

const MAX_ROWS = 200;
const MAX_PATH_ROWS = 20;
/** Shorter waits are the client's own turning round, and get no column. */
const LEAST_WAIT_SECONDS = 0.5;

export function printTrace(trace: Trace, format: "table" | "markdown"): void {
	const label = labeller(trace.agents);
	const blocks = [
		...(trace.simulated ? [paragraph(SIMULATED)] : []),
		...(trace.touching ? touchingBlocks(trace.touching, label) : []),
		paragraph(summary(trace)),
		...agentBlocks(trace, label),
		...pathBlocks(trace.critical_path, label),
		...(trace.reply ? [paragraph(`Reply: ${shorten(trace.reply, 400)}`)] : []),
	];
	printDocument(blocks, format);
}

type Label = (agentId: string) => string;

/** Ids are too long to read, so each agent is shown by its type and its place in the tree's table. */
function labeller(agents: TraceAgent[]): Label {
	const labels = new Map(
		agents.map(({ id, agent_type }, index) => [id, `${shorten(agent_type, 30)}${index > 0 ? ` #${index}` : ""}`]),
	);
	return (id) => labels.get(id) ?? id;
}

function summary({ runs, agents, total, parallelism }: Trace): string {
	const [{ status = "unknown", error = null } = {}] = runs;
	// Most clients record no end, so an unknown one is no news.
	const ending = status === "unknown" ? "" : `Status: ${status}${error ? ` (${shorten(error, 200)})` : ""}. `;
	const subject = runs.length === 1 ? ending : `${plural(runs.length, "run")}. `;
	const counts = [
		plural(countAgents(agents), "agent"),
		plural(total.requests, "request"),
		plural(
			agents.reduce((sum, { tool_calls }) => sum + tool_calls, 0),
			"tool call",
		),
	];
	if (!parallelism)
		return `${subject}${counts.join(", ")}, ${formatSpend(total)}. The input has no clock, so there are no times.`;
	const { wall_seconds: wall, average, peak } = parallelism;
	const parallel = `On average ${average.toFixed(2)} agents worked at once, and at most ${peak}.`;
	return `${subject}${counts.join(", ")}, ${formatSeconds(wall)}, ${formatSpend(total)}.${agents.length > 1 ? ` ${parallel}` : ""}`;
}

function agentBlocks({ runs, agents, unattributed }: Trace, label: Label): Block[] {
	const waited = agents.some(({ waited_seconds }) => waited_seconds >= LEAST_WAIT_SECONDS);
	// A main thread's first prompt may be the client's own markup, and its title is what the user typed.
	const titles = new Map(runs.map(({ root_id, title }) => [root_id, title]));
	const rows = withBranches(agents).map(({ agent, branches }) => [
		branches + label(agent.id),
		shorten(titles.get(agent.id) ?? agent.description ?? agent.goal, 36),
		agent.status === "unknown" ? "" : agent.status,
		agent.working_seconds === null ? "" : formatSeconds(agent.working_seconds),
		...(waited ? [formatSeconds(agent.waited_seconds)] : []),
		formatCount(agent.own.requests),
		formatCount(agent.tool_calls),
		formatSpend(agent.own),
		formatSpend(agent.subtree),
	]);
	if (unattributed.cost_usd > 0)
		rows.push([
			"unattributed",
			"in the totals, but on no line",
			"",
			"",
			...(waited ? [""] : []),
			"",
			"",
			formatSpend(unattributed),
			"",
		]);
	return table(
		["Agent", "Goal", "Status"],
		["Time", ...(waited ? ["Waited"] : []), "Requests", "Calls", "Own", "Subtree"],
		rows,
		MAX_ROWS,
	);
}

function pathBlocks(path: Segment[], label: Label): Block[] {
	if (path.length === 0) return [];
	const seconds = (segments: Segment[], kind?: Segment["kind"]): number =>
		segments.reduce(
			(sum, segment) => (segment.kind === (kind ?? segment.kind) ? sum + segment.ended_at - segment.started_at : sum),
			0,
		) / 1000;
	const byAgent = [...groupBy(path, ({ agent_id }) => agent_id)];
	if (byAgent.length > MAX_PATH_ROWS) byAgent.sort(([, a], [, b]) => seconds(b) - seconds(a));
	const kinds = ["model", "tool", "wait", undefined] as const;
	const rows = byAgent.map(([id, segments]) => [
		label(id),
		...kinds.map((kind) => formatSeconds(seconds(segments, kind))),
	]);
	return table(["On the critical path"], ["Model", "Tools", "Waiting", "In all"], rows, MAX_PATH_ROWS);
}

function touchingBlocks({ glob, calls }: Touching, label: Label): Block[] {
	if (calls.length === 0) return [paragraph(`No call touched ${glob}.`)];
	const own = calls.filter(({ by }) => by === "parent").length;
	const verdict =
		own > 0 ? `The parent touched ${glob} itself, in ${plural(own, "call")}.` : `The parent did not touch ${glob}.`;
	const rows = calls.map(({ agent_id, name, paths }) => [
		label(agent_id),
		name,
		shorten(paths.join(" ") || "(the whole folder)", 80),
	]);
	return [
		paragraph(`${verdict} Subagents touched it in ${plural(calls.length - own, "call")}.`),
		...table(["Agent", "Tool", "Files"], [], rows, MAX_ROWS),
	];
}

function table(words: string[], figures: string[], rows: string[][], limit: number): Block[] {
	const columns: Table["columns"] = [...words.map((title) => ({ title })), ...right(...figures)];
	const more =
		rows.length > limit ? [paragraph(`${formatCount(rows.length - limit)} more. See them with --json.`)] : [];
	return [{ kind: "table", columns, rows: rows.slice(0, limit) }, ...more];
}

function paragraph(text: string): Block {
	return { kind: "paragraph", text };
}
