import type { EventOf, RequestRecord, RunEvent } from "./schema.js";
import { addSpend, NO_SPEND, spendOf } from "./spend.js";
import type { AgentNode, RequestNode, RunTree, ToolCallNode } from "./tree.js";
import { mergeRecords } from "./usage.js";

export interface FoldOptions {
	/** Prices a request that states no cost of its own. Null means that it has no price. */
	costOf?: (record: RequestRecord) => number | null;
}

/** Folds the events of one run, or the first part of them, into its agent tree. */
export function foldEvents(events: Iterable<RunEvent>, options: FoldOptions = {}): RunTree {
	const fold = new TreeFold(options);
	for (const event of events) fold.add(event);
	return fold.tree();
}

/** The fold for a live view: adding an event takes constant time, and a tree, once taken, never changes. */
export class TreeFold {
	readonly #costOf: FoldOptions["costOf"];
	readonly #agents = new Map<string, AgentNode>();
	readonly #toolCalls = new Map<string, ToolCallNode>();
	readonly #requests = new Map<string, RequestNode>();
	readonly #contextByCall = new Map<string, string>();
	readonly #warnings: RunTree["warnings"] = [];
	#started: EventOf<"run.started"> | undefined;
	#finished: EventOf<"run.finished"> | undefined;
	#lastSeq = 0;

	constructor({ costOf }: FoldOptions = {}) {
		this.#costOf = costOf;
	}

	/** An event that was already added is ignored, so a replay after a reconnect does no harm. */
	add(event: RunEvent): void {
		if (event.seq <= this.#lastSeq) return;
		this.#lastSeq = event.seq;
		switch (event.type) {
			case "run.started":
				this.#started = event;
				break;
			case "agent.spawned":
				this.#spawn(event);
				break;
			case "request.started":
				this.#request(event).started_at = event.time;
				break;
			case "text.delta":
				this.#request(event).text += event.text;
				break;
			case "request.finished":
			case "request.aborted":
				this.#endRequest(event);
				break;
			case "tool.called":
				this.#callTool(event);
				break;
			case "tool.finished":
				update(this.#toolCalls, event.tool_call_id, {
					output: event.output,
					is_error: event.is_error,
					ended_at: event.time,
				});
				break;
			case "agent.finished":
				update(this.#agents, event.agent_id, {
					status: event.status,
					summary: event.summary,
					ended_at: event.time,
					...given(event, "incomplete"),
				});
				break;
			case "run.finished":
				this.#finished = event;
				break;
			case "warning":
				this.#warnings.push({ code: event.code, message: event.message });
				break;
			default:
				event satisfies never;
		}
	}

	tree(): RunTree {
		const [started, finished] = [this.#started, this.#finished];
		const requests = Array.from(this.#requests.values(), (request) => ({ ...request }));
		return {
			run_id: started?.run_id ?? null,
			source: started?.source ?? null,
			model: started?.model ?? null,
			prompt: started?.prompt ?? null,
			simulated: started?.simulated ?? false,
			session_id: started?.session_id ?? null,
			project: started?.project ?? null,
			...given(started, "repository", "title"),
			status: finished?.status ?? "running",
			reply: finished?.reply ?? null,
			error: finished?.error ?? null,
			started_at: started?.time ?? null,
			ended_at: finished?.time ?? null,
			...bill(this.#agents.values(), requests),
			tool_calls: [...this.#toolCalls.values()],
			requests,
			stated: finished?.stated ?? null,
			stated_main: finished?.stated_main ?? null,
			...given(finished, "statements"),
			warnings: [...this.#warnings],
			last_seq: this.#lastSeq,
		};
	}

	#spawn(event: EventOf<"agent.spawned">): void {
		const call = event.tool_call_id;
		if (call !== null && event.context !== undefined) this.#contextByCall.set(call, event.context);
		this.#agents.set(event.agent_id, {
			id: event.agent_id,
			parent_id: event.parent_id,
			child_ids: [],
			depth: event.depth,
			agent_type: event.agent_type,
			tool_call_id: call,
			goal: event.goal,
			origin: event.origin ?? (event.depth === 0 ? "main" : "delegation"),
			...given(event, "description", "forked", "background"),
			context: (call === null ? event.context : this.#contextByCall.get(call)) ?? null,
			status: "running",
			summary: null,
			text: "",
			started_at: event.time,
			ended_at: null,
			own: NO_SPEND,
			subtree: NO_SPEND,
		});
	}

	#request({ request_id: id, agent_id }: { request_id: string; agent_id: string }): RequestNode {
		let request = this.#requests.get(id);
		if (!request) {
			request = {
				id,
				agent_id,
				status: "running",
				text: "",
				record: null,
				cost_usd: null,
				exact: true,
				started_at: null,
				ended_at: null,
			};
			this.#requests.set(id, request);
		}
		return request;
	}

	#endRequest(event: EventOf<"request.finished" | "request.aborted">): void {
		const request = this.#request(event);
		const finished = event.type === "request.finished";
		request.status = finished ? "finished" : "aborted";
		request.text = finished ? event.content.map((part) => (part.type === "text" ? part.text : "")).join("") : "";
		request.ended_at = event.time;
		if (event.record) {
			request.record = request.record ? mergeRecords(request.record, event.record) : event.record;
			request.cost_usd = request.record.cost_usd ?? this.#costOf?.(request.record) ?? null;
		}
		request.exact = request.record?.exact ?? !(event.held_usd || event.held_tokens);
	}

	#callTool(event: EventOf<"tool.called">): void {
		const caller = this.#agents.get(event.agent_id);
		this.#toolCalls.set(event.tool_call_id, {
			id: event.tool_call_id,
			name: event.name,
			input: event.input,
			...given(event, "kind", "paths", "command"),
			agent_id: event.agent_id,
			request_id: event.request_id,
			by: caller?.depth === 0 ? "parent" : "subagent",
			parent_tool_use_id: caller?.tool_call_id ?? null,
			output: null,
			is_error: false,
			started_at: event.time,
			ended_at: null,
		});
	}
}

/** Those of an event's optional fields that it has. */
function given<Event, Key extends keyof Event>(event: Event | undefined, ...keys: Key[]): Partial<Pick<Event, Key>> {
	const fields: Partial<Pick<Event, Key>> = {};
	for (const key of keys) if (event?.[key] !== undefined) fields[key] = event[key];
	return fields;
}

function update<Node>(nodes: Map<string, Node>, id: string, change: Partial<Node>): void {
	const node = nodes.get(id);
	if (node) nodes.set(id, { ...node, ...change });
}

function bill(spawned: Iterable<AgentNode>, requests: RequestNode[]): Pick<RunTree, "agents" | "total"> {
	const agents = Array.from(spawned, (agent): AgentNode => ({ ...agent, child_ids: [] }));
	const byId = new Map(agents.map((agent) => [agent.id, agent]));
	const parentOf = ({ parent_id }: AgentNode): AgentNode | undefined =>
		parent_id === null ? undefined : byId.get(parent_id);
	let total = NO_SPEND;
	for (const request of requests) {
		const agent = byId.get(request.agent_id);
		if (agent) agent.text = request.text;
		const spend = request.record ? spendOf(request.record, request.cost_usd) : { ...NO_SPEND, exact: request.exact };
		total = addSpend(total, spend);
		if (agent) agent.own = addSpend(agent.own, spend);
	}
	for (const agent of agents) parentOf(agent)?.child_ids.push(agent.id);
	// Children are spawned after their parents, so going backwards completes each subtree before it is passed up.
	for (const agent of agents.toReversed()) {
		agent.subtree = addSpend(agent.subtree, agent.own);
		const parent = parentOf(agent);
		if (parent) parent.subtree = addSpend(parent.subtree, agent.subtree);
	}
	return { agents, total };
}
