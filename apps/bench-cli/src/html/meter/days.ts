import type { Meter } from "@fanmeter/metering";
import { formatUsd } from "@fanmeter/metering/figures";
import * as Plot from "@observablehq/plot";
import type { Child } from "hastscript";
import { columnsOf } from "../../report/tables.js";
import { figure, REST, seriesColour, usdTick } from "../chart.js";
import { note, section } from "../parts.js";
import { shownName } from "../privacy.js";

const MOST_TYPES = 7;
const DAY_MS = 86_400_000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export function daySection({ by_day_and_agent_type: byDay, by_agent_type, by_day, simulated }: Meter): Child {
	const types = Object.keys(by_agent_type);
	const named = types.filter((type) => type !== "unattributed").slice(0, MOST_TYPES);
	const restName = types.length === named.length + 1 && types.includes("unattributed") ? "unattributed" : "all others";
	const legend = named.map((type, index): [string, string] => [shownName(type), seriesColour(index)]);
	if (named.length < types.length) legend.push([restName, REST]);
	const days = Object.keys(by_day).map((day) => {
		const usd = legend.map(() => 0);
		for (const [type, { cost_usd }] of Object.entries(byDay[day] ?? {}))
			(usd[named.includes(type) ? named.indexOf(type) : named.length] as number) += cost_usd;
		return { day, usd };
	});
	const dated = days.filter(({ day }) => day !== "unknown");
	const undated = by_day.unknown ? ` ${formatUsd(by_day.unknown.cost_usd)} has no date, and is only in the table.` : "";
	// Days are local already, so reading them as UTC keeps each on its own date.
	const cells = dated.flatMap(({ day, usd }) =>
		legend.flatMap(([name, colour], index) =>
			usd[index] ? { date: new Date(day), day, name, colour, usd: usd[index] } : [],
		),
	);
	if (cells.length === 0) return null;
	const [first, last] = [dated[0], dated.at(-1)].map((one) => Date.parse(one?.day ?? "")) as [number, number];
	const span = (last - first) / DAY_MS + 1;
	// Room for a week at least, so that a single day's bar does not fill the chart.
	const margin = (Math.max(0, 7 - span) / 2) * DAY_MS;
	return section(
		"Spend by day",
		note(`Stacked by agent type.${undated}`),
		figure({
			label: "Dollars by day, stacked by agent type",
			legend,
			simulated,
			table: {
				kind: "table",
				columns: columnsOf(["Day"], [...legend.map(([name]) => name), "Total"]),
				rows: days.map(({ day, usd }) => [day, ...[...usd, by_day[day]?.cost_usd ?? 0].map(formatUsd)]),
			},
			draw: ({ narrow, width }) => {
				const [inset, every] = [Math.min(8, (width / span) * 0.1), Math.ceil(span / (narrow ? 4 : 10))];
				return {
					height: narrow ? 240 : 300,
					marginLeft: 52,
					marginRight: 12,
					x: {
						type: "utc",
						domain: [first - margin, last + DAY_MS + margin],
						// A label stands under the middle of its day's bar.
						ticks: Array.from(
							{ length: Math.ceil(span / every) },
							(_, index) => new Date(first + (index * every + 0.5) * DAY_MS),
						),
						tickFormat: (date: Date) =>
							`${span > 300 ? "" : `${date.getUTCDate()} `}${MONTHS[date.getUTCMonth()]}${span > 300 ? ` ${date.getUTCFullYear()}` : ""}`,
						label: null,
					},
					y: { label: null, grid: true, nice: true, ticks: 5, tickFormat: usdTick, tickSize: 0 },
					marks: [
						Plot.rectY(cells, {
							x: "date",
							interval: "day",
							y: "usd",
							fill: "colour",
							insetLeft: inset,
							insetRight: inset,
							title: ({ day, name, usd }) => `${day}\n${name}: ${formatUsd(usd)}`,
						}),
					],
				};
			},
		}),
	);
}
