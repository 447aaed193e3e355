import type { Bucket, Meter } from "@fanmeter/metering";
import { formatBucketCost, formatTick } from "@fanmeter/metering/figures";
import { greatest, max } from "d3-array";
import { type ReactNode, useContext } from "react";
import { type Axis, linearAxis } from "../charts/axis.js";
import { Chart, percent, REST, type Series, seriesColour } from "../charts/chart.js";
import { Plot } from "../charts/plot.js";
import { Section } from "../parts/layout.js";
import { Addresses, Link } from "../parts/links.js";
import { Table, toColumns } from "../parts/table.js";
import { inertLine } from "../parts/text.js";
import { addDay, isDay, listPeriods, type Period } from "./periods.js";

const MOST_TYPES = 7;
const MOST_LABELS = 8;

export function DaySection({ meter }: { meter: Meter }): ReactNode {
	const types = Object.keys(meter.by_agent_type);
	const named = types.filter((type) => type !== "unattributed").slice(0, MOST_TYPES);
	// The main thread keeps its colour from chart to chart.
	named.sort((a, b) => Number(b === "main") - Number(a === "main"));
	const seriesFor = (type: string): number => (named.includes(type) ? named.indexOf(type) : named.length);
	const series = named.map((name, index): Series => ({ name, colour: seriesColour(index) }));
	const others = new Set(
		Object.values(meter.by_day_and_agent_type)
			.flatMap(Object.keys)
			.filter((type) => !named.includes(type)),
	);
	if (others.size > 0) series.push({ name: others.size === 1 ? [...others].join() : "all others", colour: REST });
	const { unit, periods } = listPeriods(meter, seriesFor);
	const table = (): ReactNode => (
		<Table
			label="Spend by day"
			columns={toColumns(["Day"], ["Total", ...series.map(({ name }) => name)])}
			rows={Object.entries(meter.by_day).reverse()}
			cells={([day, total]) => {
				const parts = addDay([], meter, day, seriesFor);
				return [
					day,
					formatBucketCost(total),
					...series.map((_, index) => (parts[index] ? formatBucketCost(parts[index]) : "")),
				];
			}}
		/>
	);
	if (periods.length === 0)
		return (
			<Section title="Spend by day" note="The input has no dates.">
				{table()}
			</Section>
		);
	const dollars = linearAxis(max(periods, ({ total }) => total.cost_usd) ?? 0, formatTick);
	const every = Math.ceil(periods.length / MOST_LABELS);
	const ticks = periods.flatMap(({ label }, index) =>
		index % every === 0 ? { at: (index + 0.5) / periods.length, text: label } : [],
	);
	return (
		<Section title={`Spend by ${unit}`} note={<DayNote meter={meter} periods={periods} />}>
			<Chart legend={series} simulated={meter.simulated} table={table}>
				<Plot label={`Dollars by ${unit}, stacked by agent type`} x={{ ticks }} y={dollars}>
					<div className="columns">
						{periods.map((period) => (
							<Column key={period.since} period={period} series={series} dollars={dollars} />
						))}
					</div>
				</Plot>
			</Chart>
		</Section>
	);
}

const isUnpriced = ({ lower_bound, cost_usd }: Bucket): boolean => lower_bound && cost_usd === 0;

function DayNote({ meter: { by_day }, periods }: { meter: Meter; periods: Period[] }): ReactNode {
	const dated = Object.entries(by_day).filter(([day]) => isDay(day));
	const [day, dearest] = greatest(dated, ([, { cost_usd }]) => cost_usd) ?? [];
	return (
		<>
			{dated.length > 1 && dearest && dearest.cost_usd > 0 && (
				<>
					The dearest day was <Link to={{ since: day, until: day }}>{day}</Link>, at {formatBucketCost(dearest)}.{" "}
				</>
			)}
			Stacked by agent type.
			{periods.some(({ total }) => isUnpriced(total)) && " A question mark is usage with no known price."}
			{dated.length < Object.keys(by_day).length && " Some usage has no date, and is only in the table."}
		</>
	);
}

function Column({ period, series, dollars }: { period: Period; series: Series[]; dollars: Axis }): ReactNode {
	const { since, until, total, parts } = period;
	const address = useContext(Addresses);
	const used = series.flatMap((one, index) => (parts[index] ? { ...one, bucket: parts[index] } : []));
	if (used.length === 0) return <span />;
	const lines = [
		`${since === until ? since : `${since} to ${until}`}: ${formatBucketCost(total)}`,
		...used.map(({ name, bucket }) => `${inertLine(name)}: ${formatBucketCost(bucket)}`),
	];
	return (
		// The keyboard reaches a period through the dates above the chart, not through a hundred columns.
		<a href={address?.({ since, until })} title={lines.join("\n")} tabIndex={-1}>
			{used.map(({ colour, bucket }) => (
				<i key={colour} style={{ height: percent(dollars.at(Math.max(0, bucket.cost_usd))), background: colour }} />
			))}
			{isUnpriced(total) && "?"}
		</a>
	);
}
