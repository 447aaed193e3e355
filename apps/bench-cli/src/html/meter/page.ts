import { win32 } from "node:path";
import type { Bucket, Meter } from "@fanmeter/metering";
import { formatBucketCost, formatCount, formatPercent, formatUsd, plural } from "@fanmeter/metering/figures";
import { type Child, h } from "hastscript";
import type { Table } from "../../output/document.js";
import { columnsOf } from "../../report/tables.js";
import { figure, seriesColour } from "../chart.js";
import { dollarBars } from "../dollar-bars.js";
import { type PageOptions, renderPage } from "../page.js";
import { facts, note, section, table } from "../parts.js";
import { shownName, warningSection } from "../privacy.js";
import { daySection } from "./days.js";

// Swedish writes a local date as YYYY-MM-DD.
const dayOf = (time: number | null): string => (time === null ? "" : `${new Date(time).toLocaleDateString("sv")}  `);

export function renderMeterPage(meter: Meter, { detail, top = 10 }: PageOptions & { top?: number }): string {
	const split = (title: string, buckets: Record<string, Bucket>, name: (key: string) => string = shownName): Child =>
		section(`By ${title.toLowerCase()}`, table(splitTable(title, buckets, name, meter.totals)));
	const sections = (): Child[] => [
		daySection(meter),
		sessionSection(meter, top, detail),
		split("Agent type", meter.by_agent_type),
		split("Model", meter.by_model),
		detail ? split("Project", meter.by_project, String) : null,
	];
	return renderPage({
		command: "meter",
		detail,
		simulated: Object.values(meter.by_session).map((session) => session.simulated),
		header: meter.sessions === 0 ? [h("h1", "No requests were found.")] : verdict(meter),
		sections: [...(meter.sessions === 0 ? [] : sections()), warningSection(meter.warnings, detail)],
	});
}

function verdict({ totals, sessions, subagents, by_day, by_thread }: Meter): Child[] {
	const days = Object.keys(by_day).filter((day) => day !== "unknown");
	const period = days.length > 1 ? `From ${days[0]} to ${days.at(-1)}.` : days.map((day) => `On ${day}.`).join("");
	const unpriced = totals.lower_bound && totals.cost_usd === 0;
	const cost = unpriced
		? "used only models with no known price"
		: `cost ${totals.lower_bound ? "at least " : ""}${formatUsd(totals.cost_usd)}`;
	const about = by_thread.subagent?.lower_bound ? "about " : "";
	const share = subagents.share ? `, and subagents spent ${about}${formatPercent(subagents.share)} of it` : "";
	const floor = subagents.first_request_share
		? ` Subagents' first requests took ${subagents.first_request_lower_bound ? "about " : ""}${formatPercent(subagents.first_request_share)} of what they spent.`
		: "";
	const prompt = totals.input_tokens + totals.cache_creation_input_tokens + totals.cache_read_input_tokens;
	return [
		h("h1", `${plural(sessions, "session")} ${cost}${share}.`),
		h("p", period + floor),
		facts([
			["Requests", formatCount(totals.messages)],
			["Subagents", formatCount(subagents.agents)],
			["Prompt read from cache", formatPercent(totals.cache_read_input_tokens / (prompt || 1))],
			["Output tokens", formatCount(totals.output_tokens)],
		]),
	];
}

function sessionSection(
	{ by_session, by_thread, sessions, simulated }: Meter,
	top: number,
	detail: boolean | undefined,
): Child {
	const mixed = Object.values(by_session).some((session) => !session.simulated);
	const dearest = Object.entries(by_session)
		// An object puts keys that look like whole numbers first, whatever their cost.
		.sort(([, a], [, b]) => b.cost_usd - a.cost_usd)
		.slice(0, top)
		.map(([id, session]) => {
			// A cost log names a session by its transcript's path.
			const shortId = win32.basename(id).slice(0, 8);
			const project = detail && session.project ? `  ${win32.basename(session.project)}` : "";
			return {
				...session,
				id: detail ? id : shortId,
				label: `${dayOf(session.last_time)}${shortId}${project}${mixed && session.simulated ? " (simulated)" : ""}`,
			};
		});
	const bars = dearest.map((session) => ({
		label: session.label,
		total: formatBucketCost(session),
		parts: [
			{
				name: by_thread.unattributed ? "Main thread and unattributed" : "Main thread",
				colour: seriesColour(0),
				usd: session.cost_usd - session.subagent_cost_usd,
			},
			{ name: "Subagents", colour: seriesColour(1), usd: session.subagent_cost_usd },
		],
	}));
	return section(
		"The dearest sessions",
		note(`${dearest.length} of ${formatCount(sessions)}, each named by its last day and the start of its id.`),
		figure({
			label: "The dearest sessions, each split into main thread and subagents",
			...dollarBars(bars),
			simulated,
			table: {
				kind: "table",
				columns: columnsOf(["Session", ...(detail ? ["Project"] : [])], ["Requests", "Subagents' cost", "Cost"]),
				rows: dearest.map((session) => [
					session.id,
					...(detail ? [session.project ?? ""] : []),
					formatCount(session.messages),
					formatUsd(session.subagent_cost_usd),
					formatBucketCost(session),
				]),
			},
		}),
	);
}

function splitTable(
	title: string,
	buckets: Record<string, Bucket>,
	name: (key: string) => string,
	totals: Bucket,
): Table {
	return {
		kind: "table",
		columns: columnsOf([title], ["Cost", "Share", "Requests", "Input", "Cache write", "Cache read", "Output"]),
		rows: Object.entries(buckets).map(([key, bucket]) => [
			name(key),
			formatBucketCost(bucket),
			formatPercent(bucket.cost_usd / (totals.cost_usd || 1)),
			...[
				bucket.messages,
				bucket.input_tokens,
				bucket.cache_creation_input_tokens,
				bucket.cache_read_input_tokens,
				bucket.output_tokens,
			].map(formatCount),
		]),
	};
}
