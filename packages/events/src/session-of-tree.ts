import { guessAction } from "./guess-action.js";
import type { Arrival, Statement } from "./schema.js";
import { MAX_COMMAND_LENGTH, type Session, type SessionAgent, type SessionHeader, type ToolCall } from "./session.js";
import { caption, countBytes } from "./text.js";
import type { AgentNode, RunTree, ToolCallNode } from "./tree.js";

const THREADS = { main: "main", delegation: "subagent", upkeep: "upkeep" } as const;

/** What is measured of a run, or of as much of it as has been folded. */
export function sessionOfTree(tree: RunTree): Session {
	const calls = new Map(tree.tool_calls.map((call) => [call.id, call]));
	const agents = new Map(tree.agents.map((node) => [node.id, describeAgent(node, calls.get(node.tool_call_id ?? ""))]));
	const findAgent = (id: string): SessionAgent => {
		const agent = agents.get(id) ?? { id, agent_type: "unknown", thread: "subagent", ...emptyLists() };
		agents.set(id, agent);
		return agent;
	};
	for (const { agent_id, record, exact } of tree.requests) {
		if (record) findAgent(agent_id).records.push(record);
		else if (!exact) findAgent(agent_id).incomplete = true;
	}
	const spawns = new Set(tree.agents.map(({ tool_call_id }) => tool_call_id));
	for (const call of tree.tool_calls) {
		findAgent(call.agent_id).calls.push(describeCall(call, spawns.has(call.id)));
	}
	for (const { agent_id, ...arrival } of tree.arrivals ?? []) findAgent(agent_id).arrivals.push(arrival);
	if (!tree.arrivals) for (const node of tree.agents) findAgent(node.id).arrivals = listGoal(node, findAgent(node.id));
	const all = [...agents.values()];
	const { quotas } = tree;
	return { ...describeSession(tree), agents: all, statements: listStatements(tree, all), ...(quotas && { quotas }) };
}

function emptyLists(): Pick<SessionAgent, "records" | "calls" | "arrivals"> {
	return { records: [], calls: [], arrivals: [] };
}

function describeSession(tree: RunTree): SessionHeader {
	const { project, simulated, source, repository } = tree;
	const session: SessionHeader = { id: tree.session_id ?? tree.run_id ?? "unknown", project, simulated };
	const title = caption(tree.title ?? tree.prompt ?? "");
	if (source !== null) session.source = source;
	if (repository) session.repository = repository;
	if (title) session.title = title;
	return session;
}

function describeAgent(node: AgentNode, spawn: ToolCallNode | undefined): SessionAgent {
	const { id, agent_type, origin = node.depth === 0 ? "main" : "delegation" } = node;
	const status = node.unended ? "running" : node.status;
	const agent: SessionAgent = { id, agent_type, thread: THREADS[origin], ...emptyLists(), status };
	const description = origin === "main" ? "" : caption(node.description ?? node.goal);
	if (description) agent.description = description;
	if (node.parent_id !== null) agent.parent_id = node.parent_id;
	if (node.started_at !== null) agent.started_at = node.started_at;
	if (node.ended_at !== null) agent.ended_at = node.ended_at;
	for (const mark of ["incomplete", "forked", "background"] as const) if (node[mark]) agent[mark] = true;
	if (spawn) {
		const { request_id, started_at: called_at, ended_at: returned_at } = spawn;
		agent.spawn = { tool_call_id: spawn.id, request_id, called_at, returned_at };
	}
	return agent;
}

function describeCall(node: ToolCallNode, spawns: boolean): ToolCall {
	const guess: ReturnType<typeof guessAction> = spawns ? { kind: "spawn" } : guessAction(node.name, node.input);
	const kind = node.kind ?? guess.kind;
	const { paths, command } =
		kind === guess.kind && node.paths === undefined && node.command === undefined ? guess : node;
	const { id, request_id, name, skill, is_error, output } = node;
	return {
		id,
		request_id,
		name,
		kind,
		input_bytes: node.input_bytes ?? countBytes(node.input),
		result_bytes: output === null ? null : (node.output_bytes ?? countBytes(output)),
		is_error,
		called_at: node.started_at,
		returned_at: node.ended_at,
		...(paths?.length && { paths }),
		...(command !== undefined && { command: command.slice(0, MAX_COMMAND_LENGTH) }),
		...(skill !== undefined && { skill }),
		...(node.preloaded && { preloaded: true }),
	};
}

/** Where the events do not say what entered a context, an agent's goal is all that is known to have. */
function listGoal({ goal, context, started_at: time }: AgentNode, { records: [first] }: SessionAgent): Arrival[] {
	const bytes = countBytes([goal, context]);
	return first && bytes > 0 ? [{ request_id: first.request_id, kind: "prompt", bytes, time }] : [];
}

function listStatements(
	{ statements, stated: totals, stated_main: main }: RunTree,
	agents: SessionAgent[],
): Statement[] {
	if (statements || !totals) return statements ?? [];
	const covers = agents.flatMap(({ records }) => records.map(({ request_id }) => request_id));
	return [{ kind: "run", covers, totals, main }];
}
