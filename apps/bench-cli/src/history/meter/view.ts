import type { MeterWithCauses } from "@fanmeter/analysis/node";
import type { Meter } from "@fanmeter/metering";
import {
	atLeast,
	formatBucketCost,
	formatCompact,
	formatCount,
	formatPercent,
	shorten,
	shortenIds,
} from "@fanmeter/metering/figures";
import { commandLine } from "../../experiment/command-line.js";
import { right } from "../../output/columns.js";
import { type Block, printDocument, type Table } from "../../output/document.js";
import { type CauseSplit, isCauseSplit, type MeterFlags, type SplitName } from "./flags.js";
import { listRows, type SplitRow } from "./splits.js";
import { summariseMeter } from "./summary.js";

const TITLES: Record<SplitName, string> = {
	"agent-type": "Agent type",
	thread: "Thread",
	model: "Model",
	day: "Day",
	project: "Project",
	session: "Session",
	agent: "Subagent",
	source: "Client",
	user: "User",
};
const TOKENS = ["Requests", "Input", "Cache write", "Cache read", "Output"];
const OVERVIEW_ROWS = 5;
/** Drawing a table takes time that grows with the square of its rows. */
const MAX_ROWS = 1000;

export async function printMeter(
	meter: MeterWithCauses,
	format: "table" | "markdown",
	flags: MeterFlags,
	paths: string[],
): Promise<void> {
	const { by, top } = flags;
	const causes = meter.by_cause && (await import("./causes.js"));
	const view = (split: SplitName | CauseSplit): Block[] =>
		isCauseSplit(split)
			? (causes?.viewCauses(meter, split, meter.totals.cost_usd, top) ?? [])
			: viewSplit(meter, split, top);
	const tables = meter.sessions === 0 ? [] : by ? by.flatMap(view) : viewOverview(meter, paths, top);
	printDocument([...summariseMeter(meter, flags).map(paragraph), ...tables], format);
}

function viewOverview(meter: Meter, paths: string[], top = OVERVIEW_ROWS): Block[] {
	const [types, sessions] = [listRows(meter, "agent-type"), listRows(meter, "session")];
	const [dearest = ""] = abbreviate(sessions);
	// What came through a pipe cannot be opened again.
	const again = paths.includes("-") ? ["FILE"] : paths;
	return [
		tokenTable(meter, "agent-type", types.slice(0, top), formatCompact, types.length),
		...(sessions.length > 1 ? [sessionTable(meter, sessions.slice(0, top), sessions.length)] : []),
		{
			kind: "list",
			items: [
				"What the dollars bought: --by cause, tool, command, file or prefix",
				"More: --by agent-type, session, agent, model, day, project, user, thread or source",
				`${sessions.length > 1 ? "The dearest session's" : "Its"} agents: ${commandLine(["trace", ...again, dearest])}`,
				`Whether delegating paid: ${commandLine(["advise", ...again])}`,
			],
		},
	];
}

function viewSplit(meter: Meter, split: SplitName, top = MAX_ROWS): Block[] {
	const rows = listRows(meter, split);
	if (rows.length === 0) return [];
	const shown = split === "day" ? rows.slice(-top) : rows.slice(0, top);
	const more =
		rows.length > top ? [paragraph(`${formatCount(rows.length - top)} more. See them with --format csv.`)] : [];
	return [tokenTable(meter, split, shown, formatCount), ...more];
}

function tokenTable(
	meter: Meter,
	split: SplitName,
	rows: SplitRow[],
	formatTokens: (count: number) => string,
	outOf = 0,
): Table {
	const names = split === "session" ? abbreviate(listRows(meter, split)) : [];
	const captioned = split === "session" || split === "agent";
	return {
		kind: "table",
		columns: [
			{ title: titleSplit(split, rows, outOf) },
			...(captioned ? [{ title: "About" }] : []),
			...figureColumns(TOKENS),
		],
		rows: rows.map((row, index) => {
			const { key, bucket } = row;
			return [
				label(names[index] ?? key, row),
				...(captioned ? [shorten(row.caption ?? "", 40)] : []),
				formatCount(bucket.messages),
				...[bucket.input_tokens, bucket.cache_creation_input_tokens, bucket.cache_read_input_tokens].map(formatTokens),
				atLeast(formatTokens(bucket.output_tokens), bucket.lower_bound && !meter.unpriced_models.includes(key)),
				...costCells(meter, row),
			];
		}),
	};
}

function sessionTable(meter: Meter, rows: SplitRow[], outOf: number): Table {
	const names = abbreviate(listRows(meter, "session"));
	return {
		kind: "table",
		columns: [{ title: titleSplit("session", rows, outOf) }, { title: "About" }, ...figureColumns(["Subagents"])],
		rows: rows.map((row, index) => [
			label(names[index] ?? row.key, row, 26),
			shorten(row.caption ?? "", 32),
			formatCount(meter.by_session[row.key]?.subagents ?? 0),
			...costCells(meter, row),
		]),
	};
}

function abbreviate(sessions: SplitRow[]): string[] {
	const ids = sessions.map(({ key }) => key);
	return ids.map(shortenIds(ids));
}

function titleSplit(split: SplitName, shown: SplitRow[], outOf: number): string {
	return outOf > shown.length ? `${TITLES[split]} (${shown.length} of ${formatCount(outOf)})` : TITLES[split];
}

function label(name: string, { detail, bucket }: SplitRow, width = 56): string {
	const simulated = "simulated" in bucket && bucket.simulated ? " (simulated)" : "";
	return shorten(detail === null ? name : `${name} ${detail.replace(/^.*[/\\](?=.)/, "")}`, width) + simulated;
}

function figureColumns(titles: string[]): Table["columns"] {
	return right(...titles, "Cost", "Share");
}

function costCells({ totals }: Meter, { bucket }: SplitRow): string[] {
	return [formatBucketCost(bucket), totals.cost_usd > 0 ? formatPercent(bucket.cost_usd / totals.cost_usd) : ""];
}

function paragraph(text: string): Block {
	return { kind: "paragraph", text };
}
