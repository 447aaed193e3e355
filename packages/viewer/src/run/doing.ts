import type { Trace } from "@fanmeter/analysis";
import type { Spend, Wait } from "@fanmeter/events";
import { formatClock, formatSpend, plural } from "@fanmeter/metering/figures";
import { STATUS_LABELS, type Status } from "../parts/status.js";
import { inertLine } from "../parts/text.js";
import { type AgentActivity, sortByAgent } from "./activity.js";

/** A model that has said nothing for this long is worth a word. */
const SILENT_MS = 10_000;

const CAUSES: Record<Wait["cause"], string> = {
	queue: "Waiting for a free slot",
	budget: "Waiting for budget that other calls hold",
	prefix: "Waiting for a sibling to fill the cache",
	cooldown: "Rate limited",
	retry: "Waiting to retry a failed call",
};

export function findOpenWait({ agent }: AgentActivity): Wait | undefined {
	return agent.waits?.findLast(({ ended_at }) => ended_at === null);
}

/** An agent that has been spawned, but has yet to get its first model call, is in the tree's queue. */
export function findStatus({ agent, requests, toolCalls }: AgentActivity): Status {
	return agent.status === "running" && requests.length + toolCalls.length === 0 ? "queued" : agent.status;
}

/** An agent's status or, if it is running, what it is busy with or waits for. */
export function describeDoing(activity: AgentActivity, now?: number): string {
	if (activity.agent.status !== "running") return STATUS_LABELS[activity.agent.status];
	const wait = describeAgentWait(activity, now);
	if (wait) return wait;
	const tool = activity.ownWork.findLast(({ output }) => output === null);
	if (tool) return `Using ${inertLine(tool.name)}`;
	if (activity.requests.at(-1)?.status === "running") return "Calling the model";
	const delegating = activity.toolCalls.some(({ output }) => output === null);
	return delegating ? "Awaiting subagents" : STATUS_LABELS[findStatus(activity)];
}

function describeAgentWait(activity: AgentActivity, now = 0): string | null {
	const until = (time: number): string => `until ${formatClock(time, "medium")}`;
	const approval = activity.approvals.find(({ approved }) => approved === null);
	if (approval) return `Waiting for approval to use ${inertLine(approval.name)}`;
	const wait = findOpenWait(activity);
	if (wait) return CAUSES[wait.cause] + (wait.until === null ? "" : `, ${until(wait.until)}`);
	const { status, started_at, heard_at, idle_seconds = 0 } = activity.requests.at(-1) ?? {};
	const silentSince = activity.agent.text ? heard_at : started_at;
	if (status !== "running" || !silentSince || now - silentSince < SILENT_MS) return null;
	// Reasoning and tool input stream unseen and put the deadline off, so one that has passed is not shown.
	const deadline = silentSince + idle_seconds * 1000;
	return `Waiting for the model${activity.agent.text && " to go on"}${deadline > now ? `, ${until(deadline)} if it stays silent` : ""}`;
}

/** What a running run is held up by, and until when. Null while its agents only work or take turns. */
export function describeWait(trace: Trace, now: number): string | null {
	const waits = sortByAgent(trace)
		.flatMap(({ agents }) => [...agents.values()])
		.filter((one) => one.agent.status === "running" && !["queue", "prefix"].includes(findOpenWait(one)?.cause ?? ""))
		.flatMap((one) => describeAgentWait(one, now) ?? []);
	return waits.length > 1 ? `${waits[0]} (${plural(waits.length, "agent")} wait)` : (waits[0] ?? null);
}

/** A call is priced when it ends, so work in progress has no figure until its first call has ended. */
export function formatSpendSoFar(spend: Spend, status: Status): string {
	return status === "running" && spend.requests === 0 ? "–" : formatSpend(spend);
}
