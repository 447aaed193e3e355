import type { Meter } from "@fanmeter/metering";
import {
	atLeast,
	formatBucketCost,
	formatCompact,
	formatCount,
	formatPercent,
	shorten,
} from "@fanmeter/metering/figures";
import { right } from "../../output/columns.js";
import { type Block, printDocument, type Table } from "../../output/document.js";
import type { MeterFlags, SplitName } from "./flags.js";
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
};
const TOKENS = ["Requests", "Input", "Cache write", "Cache read", "Output"];
const OVERVIEW_ROWS = 5;
/** Drawing a table takes time that grows with the square of its rows. */
const MAX_ROWS = 1000;

export function printMeter(meter: Meter, format: "table" | "markdown", flags: MeterFlags): void {
	const { by, top } = flags;
	const tables =
		meter.sessions === 0 ? [] : by ? by.flatMap((split) => viewSplit(meter, split, top)) : viewOverview(meter, top);
	printDocument([...summariseMeter(meter, flags).map(paragraph), ...tables], format);
}

function viewOverview(meter: Meter, top = OVERVIEW_ROWS): Block[] {
	const [types, sessions] = [listRows(meter, "agent-type"), listRows(meter, "session")];
	const [dearest] = abbreviate(sessions);
	return [
		tokenTable(meter, "agent-type", types.slice(0, top), formatCompact, types.length),
		...(sessions.length > 1 ? [sessionTable(meter, sessions.slice(0, top), sessions.length)] : []),
		{
			kind: "list",
			items: [
				"More: --by agent-type, session, agent, model, day, project, thread or source",
				`${sessions.length > 1 ? "The dearest session's" : "Its"} agents: fanmeter trace ${dearest}`,
				"Whether delegating paid: fanmeter advise",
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

/** Each session's id, as short as still tells it from the others. Some clients' ids begin with the time. */
function abbreviate(sessions: SplitRow[]): string[] {
	const lengths = [8, 13, 18];
	const fits = (length: number): boolean =>
		new Set(sessions.map(({ key }) => key.slice(0, length))).size === sessions.length;
	const length = lengths.find(fits);
	return sessions.map(({ key }) => (key.length > 20 ? key.slice(0, length) : key));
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
