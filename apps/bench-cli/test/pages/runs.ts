import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../cli.js";

export const MARKUP = `</title></style></svg><img src=x onerror="document.title='ran'"><b>&amp;`;
export const SECRETS = ["alice", "SECRET-PROMPT", "SECRET-GOAL", "SECRET-OUTPUT", "SECRET-REPLY"];

/** The events of a made-up run: a parent whose children each ask, make two calls at once, and ask again. */
export function runOf({
	children = 3,
	start = Date.UTC(2026, 8, 1, 12),
	id = "run-1",
	type = "Explore",
	pause = 0,
} = {}) {
	const events = [];
	const emit = (seconds, agent_id, type, fields) =>
		events.push({ type, time: start + seconds * 1000, run_id: id, agent_id, ...fields });
	const request = (agent, from, to) => {
		const request_id = `${id}-${agent}-${from}`;
		const usage = {
			input_tokens: 1000,
			cache_write_5m_tokens: 0,
			cache_write_1h_tokens: 0,
			cache_read_tokens: 0,
			output_tokens: 200,
		};
		const record = {
			request_id,
			time: start + to * 1000,
			session_id: id,
			agent_id: agent,
			model: "claude-opus-4-6",
			speed: "standard",
			usage,
			exact: true,
		};
		emit(from, agent, "request.started", { request_id, reserved_usd: null });
		emit(to, agent, "request.finished", { request_id, record, content: [] });
		return request_id;
	};
	const call = (agent, request_id, name, from, to) => {
		const tool_call_id = `${id}-${agent}-${name}`;
		emit(from, agent, "tool.called", { request_id, tool_call_id, name, input: { path: "/home/alice/a.txt" } });
		emit(to, agent, "tool.finished", { tool_call_id, output: `SECRET-OUTPUT ${MARKUP}`, is_error: false });
	};
	const end = 10 + (children - 1) / 2;
	const about = { source: "engine", model: null, prompt: "SECRET-PROMPT", session_id: id, project: "/home/alice" };
	emit(0, "main", "run.started", { schema_version: 1, simulated: true, ...about });
	emit(0, "main", "agent.spawned", {
		parent_id: null,
		depth: 0,
		agent_type: "main",
		tool_call_id: null,
		goal: "SECRET-PROMPT",
	});
	emit(0, "main", "warning", { code: "odd", message: "See /home/alice/log" });
	call("main", request("main", 0, 2), "delegate_task", 2, end);
	for (let index = 0; index < children; index++) {
		const [agent, at] = [`child-${index}`, 2 + index / 2];
		const tool_call_id = `${id}-main-delegate_task`;
		emit(at, agent, "agent.spawned", {
			parent_id: "main",
			depth: 1,
			agent_type: type,
			tool_call_id,
			goal: `SECRET-GOAL ${MARKUP}`,
		});
		const asked = request(agent, at, at + 2);
		call(agent, asked, "Read", at + 2, at + 4);
		call(agent, asked, type === "Explore" ? "Bash" : type, at + 3, at + 6);
		request(agent, at + 6, at + 8);
		emit(at + 8, agent, "agent.finished", { status: "completed", summary: "SECRET-REPLY" });
	}
	request("main", end + pause, end + pause + 1);
	emit(end + pause + 1, "main", "agent.finished", { status: "completed", summary: "SECRET-REPLY" });
	emit(end + pause + 1, "main", "run.finished", { status: "completed", reply: "SECRET-REPLY" });
	return events.sort((a, b) => a.time - b.time).map((event, index) => ({ ...event, seq: index + 1 }));
}

export function savedRuns(...runs) {
	const folder = tempDir();
	for (const [index, events] of runs.entries())
		writeFileSync(join(folder, `${index}.jsonl`), events.map((event) => `${JSON.stringify(event)}\n`).join(""));
	return folder;
}
