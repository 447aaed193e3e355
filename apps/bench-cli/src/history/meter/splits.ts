import type { Bucket, Meter } from "@fanmeter/metering";
import type { SplitName } from "../commands.js";

export interface SplitRow {
	key: string;
	/** A session's project, or an agent's type. */
	detail: string | null;
	bucket: Bucket;
}

export function splitsOf(meter: Meter, only: SplitName | undefined): [SplitName, SplitRow[]][] {
	const plain = (split: Record<string, Bucket>): SplitRow[] =>
		Object.entries(split).map(([key, bucket]) => ({ key, detail: null, bucket }));
	const splits: [SplitName, SplitRow[]][] = [
		["agent-type", plain(meter.by_agent_type)],
		["thread", plain(meter.by_thread)],
		["model", plain(meter.by_model)],
		["day", plain(meter.by_day)],
		["project", plain(meter.by_project)],
		["session", Object.entries(meter.by_session).map(([key, bucket]) => ({ key, detail: bucket.project, bucket }))],
		["agent", meter.dearest_agents.map((bucket) => ({ key: bucket.agent_id, detail: bucket.agent_type, bucket }))],
	];
	return splits.filter(([name]) => name === (only ?? name));
}
