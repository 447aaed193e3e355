import type { BillByCause, CauseRow } from "@fanmeter/analysis";
import type { Bucket, Meter } from "@fanmeter/metering";
import { shareableCauses } from "./causes.js";
import { createNamer, createNames, type Namer, shareableWarnings } from "./names.js";
import { pick, renameKeys } from "./pick.js";

/** With the bill by cause, where that was asked for. */
export type PageMeter = Meter & Partial<BillByCause> & { cause_rows?: CauseRow[] };

const THREADS = ["main", "subagent", "upkeep", "unattributed"];

function amounts(bucket: Bucket): Bucket {
	return {
		...pick(bucket, "messages", "input_tokens", "cache_creation_input_tokens", "cache_creation_1h_input_tokens"),
		...pick(bucket, "cache_read_input_tokens", "output_tokens", "cost_usd", "lower_bound", "missing_usd", "estimated"),
	};
}

/** A meter with its figures, days and plain names. Another tool's cost log may hold anything as a key, even of a day. */
export function shareableMeter(meter: PageMeter): PageMeter {
	const names = createNames();
	const day = createNamer("day", (name) => (/^(\d{4}-\d\d-\d\d|unknown)$/.test(name) ? name : undefined));
	const thread = createNamer("thread", (name) => THREADS.find((known) => known === name));
	const split = (buckets: Record<string, Bucket>, name: Namer): Meter["by_day"] => renameKeys(buckets, name, amounts);
	const agentId = createNamer("agent");
	return {
		...pick(meter, "simulated", "subagents", "sessions", "cost_gap_usd"),
		totals: amounts(meter.totals),
		by_source: split(meter.by_source, names.source),
		by_agent_type: split(meter.by_agent_type, names.agentType),
		by_thread: split(meter.by_thread, thread),
		by_model: split(meter.by_model, names.model),
		by_day: split(meter.by_day, day),
		by_day_and_agent_type: renameKeys(meter.by_day_and_agent_type, day, (types) => split(types, names.agentType)),
		by_user: split(meter.by_user, createNamer("user")),
		by_project: split(meter.by_project, createNamer("project")),
		by_session: renameKeys(meter.by_session, names.session, (session) => ({
			...amounts(session),
			...pick(session, "simulated", "first_time", "last_time", "subagents", "subagent_cost_usd"),
			source: names.source(session.source),
			project: null,
			user: undefined,
			title: null,
		})),
		dearest_agents: meter.dearest_agents.map((agent) => ({
			...amounts(agent),
			session_id: names.session(agent.session_id),
			agent_id: agentId(JSON.stringify([agent.session_id, agent.agent_id])),
			agent_type: names.agentType(agent.agent_type),
		})),
		cause_rows: meter.cause_rows && shareableCauses(meter.cause_rows, names),
		by_tool:
			meter.by_tool && renameKeys(meter.by_tool, names.tool, (cost) => pick(cost, "calls", "tokens", "cost_usd")),
		unpriced_models: meter.unpriced_models.map(names.model),
		warnings: shareableWarnings(meter.warnings),
	};
}
