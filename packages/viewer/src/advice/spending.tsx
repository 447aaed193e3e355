import { type AdviceReport, CLASS_NAMES, describeComparison } from "@fanmeter/analysis";
import { formatUsd } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Bars } from "../charts/bars.js";
import { seriesColour } from "../charts/chart.js";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";

export function ClassSection({ report: { by_class, says, simulated } }: { report: AdviceReport }): ReactNode {
	const bars = Object.entries(CLASS_NAMES)
		.map(([key, label]) => ({ key, label, usd: by_class[key as keyof typeof by_class] }))
		.filter(({ usd }) => usd !== 0)
		.sort((a, b) => b.usd - a.usd)
		.map(({ key, label, usd }) => ({
			key,
			label,
			total: formatUsd(usd),
			parts: [{ name: "Cost", colour: seriesColour(0), usd }],
		}));
	if (bars.length === 0) return null;
	return (
		<Section title="Where the money went">
			<Bars bars={bars} simulated={simulated} />
			<p className="note">{says.rebuilds}</p>
		</Section>
	);
}

export function ComparisonSection({ report: { comparison, says } }: { report: AdviceReport }): ReactNode {
	if (!comparison) return null;
	return (
		<Section title="Against the period before" note={says.comparison}>
			<Table
				columns={toColumns(["Factor"], ["Before", "After", "Change"])}
				rows={describeComparison(comparison)}
				cells={(row) => row}
			/>
		</Section>
	);
}
