import { type AdviceReport, describeComparison } from "@fanmeter/analysis";
import type { ReactNode } from "react";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";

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
