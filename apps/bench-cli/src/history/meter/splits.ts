import type { Bucket, Meter } from "@fanmeter/metering";
import type { SplitName } from "./flags.js";

export interface SplitRow {
	key: string;
	/** A session's project, or an agent's type. */
	detail: string | null;
	/** A session's title, or what an agent was asked. */
	caption?: string | null;
	bucket: Bucket;
}

export function listRows(meter: Meter, split: SplitName): SplitRow[] {
	if (split === "agent")
		return meter.dearest_agents.map((bucket) => ({
			key: bucket.agent_id,
			detail: bucket.agent_type,
			caption: bucket.description,
			bucket,
		}));
	if (split === "session")
		return Object.entries(meter.by_session).map(([key, bucket]) => ({
			key,
			detail: bucket.project,
			caption: bucket.title,
			bucket,
		}));
	const buckets = split === "agent-type" ? meter.by_agent_type : meter[`by_${split}`];
	return Object.entries(buckets)
		.filter(([key, { messages, cost_usd }]) => split !== "thread" || key !== "upkeep" || messages + cost_usd > 0)
		.map(([key, bucket]) => ({ key, detail: null, bucket }));
}
