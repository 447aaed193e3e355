import {
	type AgentNode,
	groupBy,
	type RequestNode,
	type RunTree,
	type Spend,
	type ToolCallNode,
} from "@fanmeter/events";
import type { Pricer } from "../pricing/pricer.js";
import type { Charge } from "../settle/charge.js";
import { type PricedAgent, priceRun } from "../settle/priced-tree.js";
import {
	type Attributes,
	joinKnown,
	type LooseAttributes,
	messageAttribute,
	modelAttributes,
	usageAttributes,
} from "./attributes.js";

/** A span by OpenTelemetry's GenAI conventions, as plain data. */
export interface GenAiSpan {
	/** Unique over all runs, and the same each time. */
	id: string;
	parentId: string | null;
	runId: string;
	name: string;
	kind: "internal" | "client";
	startMs: number;
	endMs: number;
	attributes: Attributes;
	error?: { message?: string };
}

interface Draft extends Pick<GenAiSpan, "id" | "parentId" | "name" | "kind"> {
	times: { started_at: number | null; ended_at: number | null };
	attributes: LooseAttributes;
	/** Users' text, which is left out unless it is asked for. */
	text?: () => LooseAttributes;
	failure?: { type: string; message?: string | null };
}

/**
 * A span for each agent, model call and tool call, parents first. Tokens stand on model calls alone, since backends
 * add them up over a trace. Where a source has no clock, a span lasts no time.
 */
export function listSpans(tree: RunTree, pricer: Pricer, { content = false }: { content?: boolean } = {}): GenAiSpan[] {
	const runId = tree.run_id ?? "unknown";
	const priced = priceRun(tree, pricer);
	const bills = new Map(priced.agents.map((agent) => [agent.id, agent]));
	const charges = new Map(priced.charges.map((charge) => [charge.record?.request_id, charge]));
	const requests = groupBy(tree.requests, ({ agent_id }) => agent_id);
	const calls = groupBy(tree.tool_calls, ({ agent_id }) => agent_id);
	const callIds = new Set(tree.tool_calls.map(({ id }) => id));
	const drafts = tree.agents.flatMap((agent) => [
		agentSpan(agent, tree, bills.get(agent.id), callIds, agent === tree.agents[0] ? priced.total : undefined),
		...(requests.get(agent.id) ?? []).map((request) =>
			chatSpan(request, agent.model ?? tree.model, charges.get(request.id)),
		),
		...(calls.get(agent.id) ?? []).map(toolSpan),
	]);
	const shown = new Set<string | undefined>(tree.requests.map(({ id }) => id));
	const unshown = priced.charges.filter(({ record }) => !shown.has(record?.request_id));
	drafts.push(...unshown.map((charge, index) => remainderSpan(charge, index, tree)));
	const shared = { "gen_ai.conversation.id": tree.session_id ?? runId, "fanmeter.simulated": tree.simulated || null };
	return drafts.map(({ id, parentId, name, kind, times, attributes, text, failure }) => {
		const startMs = times.started_at ?? times.ended_at ?? tree.started_at ?? 0;
		return {
			id: `${runId}/${id}`,
			parentId: parentId && `${runId}/${parentId}`,
			runId,
			name,
			kind,
			startMs,
			endMs: Math.max(startMs, times.ended_at ?? tree.ended_at ?? startMs),
			attributes: joinKnown(shared, attributes, content ? text?.() : undefined, { "error.type": failure?.type }),
			...(failure && { error: content && failure.message ? { message: failure.message } : {} }),
		};
	});
}

/** `total` is given for the root: the run's bill may hold more than its agents' do. */
function agentSpan(
	agent: AgentNode,
	tree: RunTree,
	bill: PricedAgent | undefined,
	callIds: Set<string>,
	total?: Spend,
): Draft {
	const { id, parent_id, tool_call_id, agent_type, status } = agent;
	const subtree = total ?? bill?.subtree;
	return {
		id: `agent/${id}`,
		parentId: tool_call_id && callIds.has(tool_call_id) ? `tool/${tool_call_id}` : parent_id && `agent/${parent_id}`,
		name: `invoke_agent ${agent_type}`,
		kind: "internal",
		times: agent,
		attributes: {
			"gen_ai.operation.name": "invoke_agent",
			"gen_ai.agent.id": id,
			"gen_ai.agent.name": agent_type,
			...modelAttributes(agent.model ?? bill?.charges[0]?.model ?? tree.model),
			"fanmeter.status": status,
			"fanmeter.upkeep": agent.origin === "upkeep" || null,
			"fanmeter.incomplete": agent.incomplete,
			"fanmeter.own_cost_usd": bill?.own.unpriced_requests ? null : bill?.own.cost_usd,
			"fanmeter.subtree_cost_usd": subtree?.unpriced_requests ? null : subtree?.cost_usd,
			"fanmeter.exact": subtree?.exact,
		},
		text: () => ({
			"gen_ai.input.messages": messageAttribute("user", agent.goal),
			"gen_ai.output.messages": messageAttribute("assistant", agent.summary, status === "completed" ? "stop" : status),
		}),
		failure:
			status === "failed" || status === "limit" ? { type: agent.code ?? status, message: agent.error } : undefined,
	};
}

function chatSpan(request: RequestNode, agentModel: string | null, charge: Charge | undefined): Draft {
	const model = request.record?.model ?? agentModel;
	return {
		id: `chat/${request.id}`,
		parentId: `agent/${request.agent_id}`,
		name: model ? `chat ${model}` : "chat",
		kind: "client",
		times: request,
		attributes: joinKnown(
			{ "gen_ai.operation.name": "chat" },
			modelAttributes(model),
			charge && usageAttributes(charge.usage),
			{
				"fanmeter.cost_usd": charge?.cost_usd,
				"fanmeter.exact": request.exact,
			},
		),
		text: () => ({ "gen_ai.output.messages": messageAttribute("assistant", request.text, "stop") }),
		failure: request.status === "aborted" ? { type: "aborted", message: request.reason } : undefined,
	};
}

/** What the source's totals hold beyond the calls that it shows. Without it, a trace would sum to less than the bill. */
function remainderSpan({ agent, model, usage, cost_usd }: Charge, index: number, tree: RunTree): Draft {
	return {
		id: `remainder/${index}`,
		parentId: `agent/${agent?.id ?? tree.agents[0]?.id}`,
		name: `chat ${model}`,
		kind: "client",
		times: { started_at: tree.ended_at, ended_at: tree.ended_at },
		attributes: {
			"gen_ai.operation.name": "chat",
			...modelAttributes(model),
			...usageAttributes(usage),
			"fanmeter.cost_usd": cost_usd,
			"fanmeter.remainder": true,
		},
	};
}

function toolSpan(call: ToolCallNode): Draft {
	return {
		id: `tool/${call.id}`,
		parentId: `agent/${call.agent_id}`,
		name: `execute_tool ${call.name}`,
		kind: "internal",
		times: call,
		attributes: {
			"gen_ai.operation.name": "execute_tool",
			"gen_ai.tool.name": call.name,
			"gen_ai.tool.call.id": call.id,
			"gen_ai.tool.type": "function",
		},
		text: () => ({ "gen_ai.tool.call.arguments": JSON.stringify(call.input), "gen_ai.tool.call.result": call.output }),
		failure: call.is_error ? { type: "tool_error", message: call.output } : undefined,
	};
}
