import { type Trace, traceRun } from "@fanmeter/analysis";
import type { PricedRun } from "@fanmeter/analysis/node";
import { eventsOfSession, foldEvents, type SessionAgent } from "@fanmeter/events";

const LATEST_REQUESTS = 10;

/**
 * A run's agents and bill, with only the latest steps of those that may still be at work. It takes a small part of the
 * time that the whole trace does.
 */
export function traceLatest(run: PricedRun): Trace {
	const { session } = run.priced;
	const isOpen = ({ thread, status }: SessionAgent): boolean => thread === "main" || status === "running";
	const latest = new Set(
		session.agents
			.filter(isOpen)
			.flatMap(({ records }) => records.slice(-LATEST_REQUESTS).map(({ request_id }) => request_id)),
	);
	const agents = session.agents.map((agent): SessionAgent => {
		// An agent's wait is timed by its first request, and a request's start by the one before it.
		const records = agent.records.filter(
			(_, at, { length }) => at === 0 || at >= length - (isOpen(agent) ? LATEST_REQUESTS + 1 : 1),
		);
		const kept = new Set(records.map(({ request_id }) => request_id));
		const isKept = ({ request_id }: { request_id: string }): boolean => kept.has(request_id);
		return { ...agent, records, calls: agent.calls.filter(isKept), arrivals: agent.arrivals.filter(isKept) };
	});
	// A file of events also tells of waits, approvals and calls that are under way, which a Session does not.
	const trace = traceRun(run.hasText ? run.tree : foldEvents(eventsOfSession({ ...session, agents })), run.priced);
	const isLatest = (id: string): boolean => run.hasText || latest.has(id);
	return {
		...trace,
		requests: trace.requests.filter(({ id }) => isLatest(id)),
		tool_calls: trace.tool_calls.filter(({ request_id }) => isLatest(request_id)),
		critical_path: [],
	};
}
