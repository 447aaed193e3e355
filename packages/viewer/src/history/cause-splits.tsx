import type { BillByCause } from "@fanmeter/analysis";
import { formatCount, formatPercent, formatUsd } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Section } from "../parts/layout.js";
import { Table, toColumns } from "../parts/table.js";

const TITLES = { tool: "Tool", command: "Command", file: "File" };

export type ResultSplit = keyof typeof TITLES;

export const isResultSplit = (split: string): split is ResultSplit => split in TITLES;

interface Props {
	split: ResultSplit;
	/** Left out where the page may not name them. */
	costs: BillByCause["by_tool"] | undefined;
	billUsd: number;
}

/** What the results of each tool, command or file cost. */
export function ResultSection({ split, costs, billUsd }: Props): ReactNode {
	const title = `By ${split}`;
	if (!costs) return <Section title={title} note={`Add --detail to name each ${split}.`} />;
	return (
		<Section title={title} note="What their results cost, from the first write to the last request that carried them.">
			<Table
				label={title}
				columns={toColumns([TITLES[split]], ["Cost", "Share", "Calls", "Tokens"])}
				rows={Object.entries(costs)}
				cells={([name, { cost_usd, calls, tokens }]) => [
					name,
					formatUsd(cost_usd),
					billUsd > 0 ? formatPercent(cost_usd / billUsd) : "",
					formatCount(calls),
					formatCount(tokens),
				]}
			/>
		</Section>
	);
}
