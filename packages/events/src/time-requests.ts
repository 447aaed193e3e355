import { groupBy } from "./group-by.js";
import type { RequestRecord } from "./schema.js";
import type { SessionAgent } from "./session.js";
import { isStandIn } from "./usage.js";

interface TimedRequest {
	record: RequestRecord;
	started_at: number | null;
	ended_at: number | null;
}

/** When each of an agent's requests ran. Few clients log when one was sent, so that is when the agent last heard anything. */
export function timeRequests(agent: SessionAgent, children: SessionAgent[]): TimedRequest[] {
	const calls = groupBy(agent.calls, ({ request_id }) => request_id);
	const heard = [
		agent.started_at,
		...agent.calls.map(({ returned_at }) => returned_at),
		...agent.arrivals.map(({ time }) => time),
		...children.map(({ ended_at, background }) => (background ? null : ended_at)),
	]
		.filter((time) => typeof time === "number")
		.sort((a, b) => b - a);
	let last: number | null = null;
	return agent.records.map((record) => {
		const blocks = [
			record.time,
			record.ended_at,
			...(calls.get(record.request_id) ?? []).map((call) => call.called_at),
		].filter((time) => typeof time === "number");
		if (blocks.length === 0) return { record, started_at: null, ended_at: null };
		const [first, ended_at] = [blocks.reduce((a, b) => Math.min(a, b)), blocks.reduce((a, b) => Math.max(a, b))];
		while ((heard.at(-1) ?? Number.POSITIVE_INFINITY) <= first) last = Math.max(heard.pop() ?? 0, last ?? 0);
		// What stands in for a subagent's last request says nothing of those before it.
		const guess = last === null || isStandIn(record.request_id) ? null : Math.min(last, first);
		last = ended_at;
		return { record, started_at: record.sent_at ?? guess, ended_at };
	});
}
