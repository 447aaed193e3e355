import { groupBy } from "./group-by.js";
import { caption, type Ledger, type LedgerAgent, type LedgerSession, type Statement } from "./ledger.js";
import type { RequestRecord } from "./schema.js";
import type { AgentNode, RunTree, ToolCallNode } from "./tree.js";

const THREADS = { main: "main", delegation: "subagent", upkeep: "upkeep" } as const;

export function ledgerOfTree(tree: RunTree): Ledger {
	const session = describeSession(tree);
	const calls = new Map(tree.tool_calls.map((call) => [call.id, call]));
	const reads = groupBy(
		tree.tool_calls.filter(({ kind }) => kind === "read"),
		({ agent_id }) => agent_id,
	);
	const agents = new Map<string, LedgerAgent>();
	for (const node of tree.agents) {
		agents.set(node.id, describeAgent(session, node, calls.get(node.tool_call_id ?? ""), reads.get(node.id)));
	}
	for (const { agent_id, preloaded, output } of tree.tool_calls) {
		const agent = preloaded ? agents.get(agent_id) : undefined;
		if (agent) agent.preloaded_characters = (agent.preloaded_characters ?? 0) + (output?.length ?? 0);
	}
	const records: RequestRecord[] = [];
	for (const { agent_id: id, record, exact } of tree.requests) {
		const agent = agents.get(id) ?? { session, id, agent_type: "unknown", thread: "subagent", records: [] };
		agents.set(id, agent);
		if (!record && !exact) agent.incomplete = true;
		if (!record) continue;
		agent.records.push(record);
		records.push(record);
	}
	return { agents: [...agents.values()], statements: listStatements(tree, session, records) };
}

function describeSession(tree: RunTree): LedgerSession {
	const { project, simulated, source, repository } = tree;
	const session: LedgerSession = { id: tree.session_id ?? tree.run_id ?? "unknown", project, simulated };
	const title = caption(tree.title ?? tree.prompt ?? "");
	if (source !== null) session.source = source;
	if (repository) session.repository = repository;
	if (title) session.title = title;
	return session;
}

function describeAgent(
	session: LedgerSession,
	node: AgentNode,
	spawn?: ToolCallNode,
	reads?: ToolCallNode[],
): LedgerAgent {
	const { id, agent_type, status, origin = node.depth === 0 ? "main" : "delegation" } = node;
	const agent: LedgerAgent = { session, id, agent_type, thread: THREADS[origin], records: [], status };
	const description = origin === "main" ? "" : caption(node.description ?? node.goal);
	if (description) agent.description = description;
	if (node.parent_id !== null) agent.parent_id = node.parent_id;
	if (node.started_at !== null) agent.started_at = node.started_at;
	if (node.ended_at !== null) agent.ended_at = node.ended_at;
	for (const mark of ["incomplete", "forked", "background"] as const) if (node[mark]) agent[mark] = true;
	const files = reads?.flatMap(({ request_id, paths = [] }) => paths.map((path) => ({ request_id, path })));
	if (files?.length && origin === "delegation") agent.reads = files;
	if (spawn) {
		const { request_id, started_at: called_at, ended_at: returned_at } = spawn;
		agent.spawn = { tool_call_id: spawn.id, request_id, called_at, returned_at };
	}
	return agent;
}

function listStatements(tree: RunTree, session: LedgerSession, records: RequestRecord[]): Statement[] {
	const { statements, stated: totals, stated_main: main } = tree;
	if (!statements) return totals ? [{ session, kind: "run", covers: records, totals, main }] : [];
	const known = [...statements.flatMap(({ inherited }) => inherited ?? []), ...records];
	const byId = new Map(known.map((record) => [record.request_id, record]));
	return statements.map(({ kind, covers, totals, main }) => {
		return { session, kind, covers: covers.flatMap((id) => byId.get(id) ?? []), totals, main };
	});
}
