import type { PricedTree, Pricer } from "@fanmeter/metering";
import { adviseSession } from "../advice/advise-session.js";
import { readSession } from "../advice/replay/spawns.js";
import { bookCauses } from "../causes/book.js";
import { explainThread } from "../causes/explain-session.js";
import { listCauseRows } from "../causes/sum.js";
import { CONTEXT_CAUSES, type Trace } from "./types.js";

/** A run's trace with what its dollars bought, why its cache was rebuilt, and where delegating paid or would have. */
export function explainTrace(trace: Trace, priced: PricedTree, pricer: Pricer): Trace {
	const session = readSession(priced, pricer);
	const { delegations, rebuilds, stretches } = adviseSession(priced, pricer, session);
	const agents = session.threads.map(explainThread);
	const contexts = new Map(
		agents.flatMap(({ requests }) => requests.map(({ request_id, tokens }) => [request_id, tokens])),
	);
	const results = new Map(agents.flatMap(({ calls }) => calls.map((call) => [call.id, call])));
	const rebuilt = new Map(
		rebuilds.map(({ request_id, cause, tokens, cost_usd }) => [request_id, { cause, tokens, cost_usd }]),
	);
	const records = new Map(priced.agents.map(({ id, records }) => [id, records]));
	const readings = new Map(
		stretches.map(({ agent_id, first_request, last_request, tokens, later_requests, saves_usd }) => [
			records.get(agent_id)?.[first_request]?.request_id,
			{ requests: last_request - first_request + 1, tokens, later_requests, saves_usd },
		]),
	);
	return {
		...trace,
		requests: trace.requests.map((request) => {
			const tokens = contexts.get(request.id);
			const context = tokens && CONTEXT_CAUSES.map((cause) => Math.round(tokens[cause]));
			return Object.assign({}, request, {
				context,
				rebuild: rebuilt.get(request.id),
				reading: readings.get(request.id),
			});
		}),
		tool_calls: trace.tool_calls.map((call) => {
			const result = results.get(call.id);
			if (!result) return call;
			const { first_sent_in, requests, command, files, tokens, cost_usd } = result;
			return Object.assign({}, call, { result: { first_sent_in, requests, command, files, tokens, cost_usd } });
		}),
		delegations,
		causes: listCauseRows([bookCauses(priced, session.threads, { nameDay: () => "", files: true })], {}),
	};
}
