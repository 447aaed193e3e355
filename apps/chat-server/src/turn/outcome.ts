import type { AgentNode, RunTree } from "@fanmeter/events";
import type { Approval, Outcome } from "../api.js";
import { listActions, listFinishedTasks } from "./work.js";

/** The code of the warning that says what of the conversation a turn's model was not shown. */
export const HISTORY_CUT = "history-cut";

type Trouble = Outcome["troubles"][number];

/** What a run's own events say of how it went, or is going. The server stores it, and the page draws it live. */
export function describeOutcome(tree: RunTree): Outcome {
	const [root] = tree.agents;
	const seconds = root?.started_at && root.ended_at ? (root.ended_at - root.started_at) / 1000 : null;
	return {
		written: gatherWritten(tree),
		seconds,
		limit: null,
		troubles: countTroubles(tree),
		delegations: null,
		actions: listActions(tree),
		finished_tasks: listFinishedTasks(tree).length,
		restarts: listRestarts(tree),
		left_out: tree.warnings.find(({ code }) => code === HISTORY_CUT)?.message ?? null,
	};
}

/** Why each reply of the root that had begun to show was broken off and asked for again. */
function listRestarts({ agents, requests }: RunTree): string[] {
	return requests
		.filter(({ agent_id }) => agent_id === agents[0]?.id)
		.slice(0, -1)
		.flatMap(({ cut_text, reason = "" }) => (cut_text ? reason : []));
}

export function pendingApprovals({ status, approvals = [] }: RunTree): Approval[] {
	return approvals
		.filter(({ approved }) => approved === null && status === "running")
		.map(({ tool_call_id, agent_id, name, input }) => ({ tool_call_id, agent_id, name, input }));
}

/** Text that broke off stands until a later call writes, since that call is the same reply tried again. */
function gatherWritten({ agents, requests, reply }: RunTree): string {
	const parts: string[] = [];
	let cut = "";
	for (const { agent_id, status, text, cut_text } of requests) {
		if (agent_id !== agents[0]?.id) continue;
		if (status === "aborted") cut = cut_text || cut;
		else if (status === "finished" || text) cut = "";
		if (text.trim()) parts.push(text);
	}
	// A direct delegation's answer is the reply, though the root never wrote it.
	if (reply?.trim() && !parts.includes(reply) && reply !== cut) parts.push(reply);
	return [...parts, cut].filter(Boolean).join("\n\n");
}

function countTroubles(tree: RunTree): Trouble[] {
	const troubles = new Map<Trouble["kind"], Trouble>();
	const count = (kind: Trouble["kind"] | undefined, agent_id: string, more: number): void => {
		if (!kind || more === 0) return;
		const trouble = troubles.get(kind) ?? { kind, count: 0, agent_ids: [] };
		trouble.count += more;
		trouble.agent_ids.push(agent_id);
		troubles.set(kind, trouble);
	};
	const called = new Set(tree.requests.map(({ agent_id }) => agent_id));
	for (const agent of tree.agents) count(classify(agent, called.has(agent.id)), agent.id, 1);
	for (const { agent_id, not_started = 0 } of tree.tool_calls) count("not_started", agent_id, not_started);
	return [...troubles.values()];
}

function classify({ origin, status, code }: AgentNode, hasCalled: boolean): Trouble["kind"] | undefined {
	// An agent that started early on a task which was never given is no task of the user's.
	if (origin !== "delegation" || status === "completed" || status === "running" || code === "discarded") return;
	if (status === "failed") return "failed";
	return hasCalled ? "cut_off" : "not_started";
}
