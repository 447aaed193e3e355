import { traceRun } from "@fanmeter/analysis";
import { foldEvents, NO_USAGE } from "@fanmeter/events";
import { createPricer, priceRun } from "@fanmeter/metering";

const DEFAULTS = {
	"run.started": { source: "engine", model: null, prompt: null, simulated: false },
	"agent.spawned": { parent_id: null, depth: 0, agent_type: "main", tool_call_id: null, goal: "" },
};

export const pricer = createPricer();

/** The tree of some events, each of which may leave out what does not matter. */
function fold(events) {
	const common = { time: 0, run_id: "run", agent_id: "a" };
	return foldEvents(events.map((event, index) => ({ ...common, seq: index + 1, ...DEFAULTS[event.type], ...event })));
}

export const priceEvents = (...events) => priceRun(fold(events), pricer);
export const traceEvents = (...events) => traceRun(fold(events), priceEvents(...events));

/** A request that costs $0.01 on its default model. */
export function request(id, { agent_id = "a", time = 0, model = "claude-opus-4-6", usage = {}, ...more } = {}) {
	const tokens = { ...NO_USAGE, input_tokens: 1000, output_tokens: 200, ...usage };
	const record = {
		request_id: id,
		time,
		session_id: null,
		agent_id,
		model,
		speed: "standard",
		usage: tokens,
		exact: true,
		...more,
	};
	return { type: "request.finished", agent_id, time, request_id: id, record, content: [] };
}

/** A parent that spawns one child, with `text` in every place where a person or a model can put any. */
export function runWith(
	text,
	{ agent_type = "Explore", model = "claude-opus-4-6", tool = "Read", status = "completed" } = {},
) {
	const [run_id, child] = [`run ${text}`, { agent_id: `child ${text}` }];
	const [spawn, read] = [`spawn ${text}`, `read ${text}`];
	return [
		{ type: "run.started", prompt: text, project: text, title: text, session_id: text, model },
		{ type: "agent.spawned", goal: text },
		request("1", { time: 1000 }),
		{
			type: "tool.called",
			time: 1000,
			request_id: "1",
			tool_call_id: spawn,
			name: "Task",
			kind: "spawn",
			input: { text },
		},
		{
			type: "agent.spawned",
			time: 1000,
			...child,
			parent_id: "a",
			depth: 1,
			agent_type,
			model,
			tool_call_id: spawn,
			goal: text,
			context: text,
		},
		{ type: "agent.waiting", time: 1000, ...child, cause: "retry", until: null, detail: text },
		{ type: "request.started", time: 1500, ...child, request_id: text },
		request(text, { time: 2000, ...child, model }),
		{ type: "approval.requested", time: 2000, ...child, tool_call_id: read, name: tool, input: text },
		{ type: "approval.decided", time: 2000, ...child, tool_call_id: read, approved: true, reason: text },
		{
			type: "tool.called",
			time: 2000,
			...child,
			request_id: text,
			tool_call_id: read,
			name: tool,
			input: text,
			paths: [text],
			command: text,
		},
		{ type: "tool.finished", time: 3000, ...child, tool_call_id: read, output: text, is_error: false },
		{ type: "agent.finished", time: 3000, ...child, status, summary: text, error: text, code: text },
		{ type: "tool.finished", time: 3000, tool_call_id: spawn, output: text, is_error: false },
		request("2", { time: 4000 }),
		{ type: "warning", time: 4000, code: "bad-line", message: text },
		{ type: "agent.finished", time: 4000, status, summary: text },
		{ type: "run.finished", time: 4000, status, reply: text, error: text, code: text },
	].map((event) => ({ ...event, run_id }));
}

/** What a reader sees of a page, with a space for each tag. */
export const readPage = (html) =>
	html
		.replace(/<style>.*?<\/style>/s, "")
		.replace(/(<[^>]*>)+/g, " ")
		.replace(/\s+/g, " ");
