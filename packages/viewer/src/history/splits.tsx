import type { Bucket, Meter } from "@fanmeter/metering";
import { formatBucketCost, formatCount, formatPercent, shortenIds } from "@fanmeter/metering/figures";
import type { ReactNode } from "react";
import { Section } from "../parts/layout.js";
import { Link } from "../parts/links.js";
import { Table, toColumns } from "../parts/table.js";
import { inertLine } from "../parts/text.js";

const TITLES = {
	"agent-type": "Agent type",
	user: "User",
	thread: "Thread",
	model: "Model",
	project: "Project",
	source: "Client",
	agent: "Subagent",
};

export type TableSplit = keyof typeof TITLES;

function listRows(meter: Meter, split: TableSplit): { name: string; bucket: Bucket }[] {
	const shortenId = shortenIds(Object.keys(meter.by_session));
	if (split === "agent")
		return meter.dearest_agents.map((bucket) => ({
			name: `${bucket.agent_type} in ${shortenId(bucket.session_id)}${bucket.description ? `: ${bucket.description}` : ""}`,
			bucket,
		}));
	return Object.entries(meter[split === "agent-type" ? "by_agent_type" : (`by_${split}` as const)])
		.map(([name, bucket]) => ({ name, bucket }))
		.sort((a, b) => b.bucket.cost_usd - a.bucket.cost_usd);
}

export function SplitSection({ meter, split }: { meter: Meter; split: TableSplit }): ReactNode {
	const title = `By ${TITLES[split].toLowerCase()}`;
	return (
		<Section title={title}>
			<Table
				label={title}
				columns={toColumns(
					[TITLES[split]],
					["Cost", "Share", "Requests", "Input", "Cache write", "Cache read", "Output"],
				)}
				rows={listRows(meter, split)}
				cells={({ name, bucket }) => [
					(split === "user" || split === "project") && name !== "unknown" ? (
						<Link key="name" to={{ [split]: name }}>
							{inertLine(name)}
						</Link>
					) : (
						name
					),
					formatBucketCost(bucket),
					bucket.cost_usd > 0 ? formatPercent(bucket.cost_usd / meter.totals.cost_usd) : "",
					...[
						bucket.messages,
						bucket.input_tokens,
						bucket.cache_creation_input_tokens,
						bucket.cache_read_input_tokens,
						bucket.output_tokens,
					].map(formatCount),
				]}
			/>
		</Section>
	);
}

/** The splits that are worth showing unasked. Projects are among them where their names are known. */
export function UsualSplits({ meter, withProjects }: { meter: Meter; withProjects: boolean }): ReactNode {
	const splits: TableSplit[] = ["agent-type", "model"];
	if (Object.keys(meter.by_user).length > 1) splits.unshift("user");
	if (withProjects) splits.push("project");
	if (Object.keys(meter.by_source).length > 1) splits.push("source");
	return splits.map((split) => <SplitSection key={split} meter={meter} split={split} />);
}
