import { groupBy } from "@fanmeter/events";
import type { Activity, Segment, TraceAgent, TraceRequest } from "./types.js";

type Timed<Item> = Item & { started_at: number; ended_at: number };

export function isTimed<Item extends { started_at: number | null; ended_at: number | null }>(
	item: Item,
): item is Timed<Item> {
	return item.started_at !== null && item.ended_at !== null && item.ended_at > item.started_at;
}

/** The requests and tool calls of a run. A call that spawns agents or waits for them is no work itself: theirs is. */
export function listWork({ agents, requests, tool_calls }: Activity): Segment[] {
	const spawns = new Set(agents.map(({ tool_call_id }) => tool_call_id));
	const segment = ({ agent_id, started_at, ended_at }: Timed<{ agent_id: string }>, callId: string | null): Segment => {
		return { agent_id, kind: callId === null ? "model" : "tool", tool_call_id: callId, started_at, ended_at };
	};
	return [
		...requests.filter(isTimed).map((request) => segment(request, null)),
		...tool_calls
			.filter(isTimed)
			.filter(({ id, kind }) => !spawns.has(id) && kind !== "wait")
			.map((call) => segment(call, call.id)),
	];
}

/** Walks back from the run's end, always through whatever ended last, since that is what the next step waited for. */
export function criticalPath(activity: Activity): Segment[] {
	const work = groupBy(listWork(activity), ({ agent_id }) => agent_id);
	// Nobody waits for what a client does by itself beside the conversation.
	const awaited = activity.agents
		.filter(isTimed)
		.filter(({ origin, background }) => !(origin === "upkeep" && background));
	const requests = groupBy(activity.requests.filter(isTimed), ({ agent_id }) => agent_id);
	const calling = new Set(activity.tool_calls.map(({ request_id }) => request_id));
	const children = groupBy(
		awaited.flatMap((agent) => splitIntoTurns(agent, requests, calling)),
		({ parent_id }) => parent_id,
	);
	const path: Segment[] = [];

	function walk({ id, started_at: start }: Timed<TraceAgent>, end: number): void {
		const own = work.get(id) ?? [];
		const replies = own.filter(({ kind }) => kind === "model").sort((a, b) => a.started_at - b.started_at);
		const steps = [...own, ...(children.get(id) ?? [])].sort((a, b) => a.ended_at - b.ended_at);
		for (let now = end; now > start; ) {
			while ((replies.at(-1)?.started_at ?? -Infinity) >= now) replies.pop();
			while ((steps.at(-1)?.ended_at ?? -Infinity) > now) steps.pop();
			// A tool starts as soon as its call is written, while the rest of the reply is still streaming.
			const streaming = replies.at(-1);
			const step =
				streaming && streaming.ended_at >= now && (steps.at(-1)?.ended_at ?? -Infinity) < now ? streaming : steps.pop();
			const until = Math.max(start, Math.min(now, step?.ended_at ?? start));
			if (until < now) path.push({ agent_id: id, kind: "wait", tool_call_id: null, started_at: until, ended_at: now });
			if (!step || until === start) return;
			now = Math.max(start, step.started_at);
			if ("kind" in step) path.push({ ...step, started_at: now, ended_at: until });
			else walk({ ...step, started_at: now }, until);
		}
	}

	for (const root of children.get(null) ?? []) walk(root, root.ended_at);
	return path.reverse();
}

/** A subagent that has answered may be given more to do. Nobody waits for it in between. */
function splitIntoTurns(
	agent: Timed<TraceAgent>,
	requests: Map<string, Timed<TraceRequest>[]>,
	calling: Set<string>,
): Timed<TraceAgent>[] {
	const [own = [], parents = []] = [requests.get(agent.id), requests.get(agent.parent_id ?? "")];
	const turns = [agent];
	for (const [index, next] of own.entries()) {
		const answer = own[index - 1];
		if (!answer || calling.has(answer.id)) continue;
		if (!parents.some(({ ended_at }) => answer.ended_at < ended_at && ended_at <= next.started_at)) continue;
		turns.push({ ...(turns.pop() ?? agent), ended_at: answer.ended_at }, { ...agent, started_at: next.started_at });
	}
	return turns;
}
