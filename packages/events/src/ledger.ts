import type { RequestRecord, StatedTotal, Usage } from "./schema.js";
import type { RunTree } from "./tree.js";

/** All that metering needs of any number of runs: each request once, whose it is, and what the sources say they billed. */
export interface Ledger {
	agents: LedgerAgent[];
	statements: Statement[];
}

export interface LedgerSession {
	id: string;
	project: string | null;
	simulated: boolean;
}

export interface LedgerAgent {
	session: LedgerSession;
	id: string;
	agent_type: string;
	thread: "main" | "subagent";
	/** In the order they were made. */
	records: RequestRecord[];
	/** True when it also made a request that may have been billed, and whose usage was lost or is not among the inputs. */
	incomplete?: boolean;
}

/** A source's own totals. They may hold requests that it does not show, and output that it shows too low. */
export interface Statement {
	session: LedgerSession;
	/** A run's totals are its own, and its dollars stand. A checkpoint's repeat those of all that came before it. */
	kind: "run" | "checkpoint";
	/** The requests in the ledger that these totals include. */
	covers: RequestRecord[];
	totals: StatedTotal[];
	main: Usage | null;
}

export function ledgerOfTree(tree: RunTree): Ledger {
	const session = { id: tree.session_id ?? tree.run_id ?? "unknown", project: tree.project, simulated: tree.simulated };
	const agents = new Map<string, LedgerAgent>();
	for (const { id, agent_type, depth } of tree.agents) {
		agents.set(id, { session, id, agent_type, thread: depth === 0 ? "main" : "subagent", records: [] });
	}
	const covers: RequestRecord[] = [];
	for (const { agent_id: id, record, exact } of tree.requests) {
		const agent = agents.get(id) ?? { session, id, agent_type: "unknown", thread: "subagent", records: [] };
		agents.set(id, agent);
		if (!record && !exact) agent.incomplete = true;
		if (!record) continue;
		agent.records.push(record);
		covers.push(record);
	}
	const { stated: totals, stated_main: main } = tree;
	return { agents: [...agents.values()], statements: totals ? [{ session, kind: "run", covers, totals, main }] : [] };
}
