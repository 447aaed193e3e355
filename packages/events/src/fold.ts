import type { EventOf, RunEvent } from "./schema.js";
import { isSimulatedId } from "./text.js";
import type { AgentNode, ApprovalNode, RequestNode, RunTree, ToolCallNode, Wait } from "./tree.js";
import { mergeRecords } from "./usage.js";

/** Folds the events of one run, or the first part of them, into its agent tree. */
export function foldEvents(events: Iterable<RunEvent>): RunTree {
	const fold = new TreeFold();
	for (const event of events) fold.add(event);
	return fold.tree();
}

/** The fold for a live view: adding an event takes constant time, and a tree, once taken, never changes. */
export class TreeFold {
	readonly #agents = new Map<string, AgentNode>();
	readonly #toolCalls = new Map<string, ToolCallNode>();
	readonly #requests = new Map<string, RequestNode>();
	readonly #contextByCall = new Map<string, string>();
	readonly #warnings: RunTree["warnings"] = [];
	readonly #approvals = new Map<string, ApprovalNode>();
	readonly #arrivals: NonNullable<RunTree["arrivals"]> = [];
	readonly #packs: NonNullable<RunTree["packs"]> = [];
	readonly #downtime: NonNullable<RunTree["downtime"]> = [];
	#lastTime: number | null = null;
	#started: EventOf<"run.started"> | undefined;
	#finished: EventOf<"run.finished"> | undefined;
	#lastSeq = 0;
	#isPaused = false;
	#heardSimulator = false;

	/** An event that was already added is ignored, so a replay after a reconnect does no harm. So is one of an unknown type. */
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
				Object.assign(this.#request(event), { started_at: event.time }, given(event, "idle_seconds"));
				this.#endWait(event);
				break;
			case "agent.waiting":
				this.#wait(event);
				break;
			case "approval.requested": {
				const { tool_call_id, agent_id, name, input, time: started_at } = event;
				this.#approvals.set(tool_call_id, {
					tool_call_id,
					agent_id,
					name,
					input,
					approved: null,
					started_at,
					ended_at: null,
				});
				break;
			}
			case "approval.decided":
				update(this.#approvals, event.tool_call_id, { ended_at: event.time, ...given(event, "approved", "reason") });
				break;
			case "pack.chosen": {
				const { tool_call_id, agent_type, tasks, size, basis, reason } = event;
				this.#packs.push({ tool_call_id, agent_type, tasks, size, basis, reason });
				break;
			}
			case "context.added": {
				const { agent_id, request_id, kind, bytes, time } = event;
				this.#arrivals.push({ agent_id, request_id, kind, bytes, time, ...given(event, "name", "parts") });
				break;
			}
			case "run.paused":
			case "reasoning.delta":
			case "message.sent":
			case "inbox.read":
				break;
			case "text.delta":
				this.#hear(event);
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
					...given(event, "output_bytes", "not_started", "interrupted"),
					ended_at: event.time,
				});
				break;
			case "agent.finished":
				this.#endWait(event);
				update(this.#agents, event.agent_id, {
					status: event.status,
					summary: event.summary,
					ended_at: event.time,
					...given(event, "incomplete", "unended", "error", "code"),
				});
				break;
			case "run.finished":
				this.#finished = event;
				break;
			case "warning":
				// Going on after an approval is no crash, and the wait for it is no downtime.
				if (event.code === "resumed" && this.#isPaused) break;
				this.#warnings.push({ code: event.code, message: event.message });
				if (event.code === "resumed") this.#resume(event);
				break;
			default:
				event satisfies never;
		}
		this.#lastTime = event.time;
		this.#isPaused = event.type === "run.paused";
	}

	tree(): RunTree {
		const [started, finished] = [this.#started, this.#finished];
		const requests = Array.from(this.#requests.values(), (request) => ({ ...request }));
		return {
			run_id: started?.run_id ?? null,
			source: started?.source ?? null,
			model: started?.model ?? null,
			prompt: started?.prompt ?? null,
			// A program that was only given the simulator's address starts its run as a real one.
			simulated:
				started?.simulated ||
				finished?.simulated ||
				this.#heardSimulator ||
				[...this.#requests.keys(), ...this.#toolCalls.keys()].some(isSimulatedId),
			session_id: started?.session_id ?? null,
			project: started?.project ?? null,
			...given(started, "repository", "title"),
			status: finished?.status ?? "running",
			reply: finished?.reply ?? null,
			error: finished?.error ?? null,
			started_at: started?.time ?? null,
			ended_at: finished?.time ?? null,
			agents: completeAgents(this.#agents.values(), requests),
			tool_calls: [...this.#toolCalls.values()],
			requests,
			stated: finished?.stated ?? null,
			stated_main: finished?.stated_main ?? null,
			...given(finished, "statements", "quotas", "code"),
			warnings: [...this.#warnings],
			last_seq: this.#lastSeq,
			...(this.#approvals.size > 0 && { approvals: [...this.#approvals.values()] }),
			...(this.#arrivals.length > 0 && { arrivals: [...this.#arrivals] }),
			...(this.#packs.length > 0 && { packs: [...this.#packs] }),
			...(this.#downtime.length > 0 && { downtime: [...this.#downtime] }),
		};
	}

	#hear(event: EventOf<"text.delta">): void {
		const request = this.#request(event);
		request.text += event.text;
		if (event.time !== null) request.heard_at = event.time;
	}

	#wait(event: EventOf<"agent.waiting">): void {
		this.#endWait(event);
		const { agent_id, cause, until, time } = event;
		const wait: Wait = { cause, until, ...given(event, "detail", "retry"), started_at: time, ended_at: null };
		update(this.#agents, agent_id, { waits: [...(this.#agents.get(agent_id)?.waits ?? []), wait] });
	}

	#endWait({ agent_id, time }: Pick<RunEvent, "agent_id" | "time">): void {
		const waits = this.#agents.get(agent_id)?.waits;
		const last = waits?.at(-1);
		if (waits && last?.ended_at === null)
			update(this.#agents, agent_id, { waits: waits.with(-1, { ...last, ended_at: time }) });
	}

	#resume({ time }: RunEvent): void {
		this.#downtime.push({ started_at: this.#lastTime, ended_at: time });
		for (const agent_id of this.#agents.keys()) this.#endWait({ agent_id, time: this.#lastTime });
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
			...given(event, "description", "forked", "background", "model", "early"),
			context: (call === null ? event.context : this.#contextByCall.get(call)) ?? null,
			status: "running",
			summary: null,
			text: "",
			started_at: event.time,
			ended_at: null,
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
		this.#heardSimulator ||= isSimulatedId(event.response_id ?? "");
		delete request.heard_at;
		request.status = finished ? "finished" : "aborted";
		if (!finished) Object.assign(request, { reason: event.reason }, request.text && { cut_text: request.text });
		request.text = finished ? event.content.map((part) => (part.type === "text" ? part.text : "")).join("") : "";
		// A lost request is closed at the resume, but it ended when its process did.
		const wasLost = !finished && event.reason === "lost";
		request.ended_at = (wasLost ? this.#downtime.at(-1)?.started_at : null) ?? event.time;
		if (event.record) request.record = request.record ? mergeRecords(request.record, event.record) : event.record;
		request.exact = request.record?.exact ?? !(event.held_usd || event.held_tokens);
	}

	#callTool(event: EventOf<"tool.called">): void {
		const caller = this.#agents.get(event.agent_id);
		this.#toolCalls.set(event.tool_call_id, {
			id: event.tool_call_id,
			name: event.name,
			input: event.input,
			...given(event, "kind", "paths", "command", "skill", "input_bytes", "preloaded"),
			agent_id: event.agent_id,
			request_id: event.request_id,
			by: caller?.depth === 0 ? "parent" : "subagent",
			parent_tool_use_id: caller?.tool_call_id ?? null,
			output: null,
			output_bytes: undefined,
			is_error: false,
			started_at: event.time,
			ended_at: null,
		});
	}
}

/** Copies the agents, each with its children and its latest text. */
function completeAgents(spawned: Iterable<AgentNode>, requests: RequestNode[]): AgentNode[] {
	const agents = new Map<string | null, AgentNode>();
	for (const agent of spawned) agents.set(agent.id, { ...agent, child_ids: [] });
	for (const { id, parent_id } of agents.values()) agents.get(parent_id)?.child_ids.push(id);
	for (const { agent_id, text } of requests) {
		const agent = agents.get(agent_id);
		if (agent) agent.text = text;
	}
	return [...agents.values()];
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
