import { type CallMeaning, MAIN, type Place } from "../facts.js";
import { asRow, asRows, asText, type Row } from "../json.js";
import { createTotal, describeAgent } from "../records.js";
import type { LineFormat, Output } from "../source.js";
import { describeCall, SPAWN_TOOL } from "./tools.js";
import { readUsage } from "./usage.js";

interface State {
	place: Place;
	/** Each process numbers its items from 0, so the file and the count of its processes tell them apart. */
	file: string;
	processes: number;
	lastText: string;
	turnIsOpen: boolean;
}

const ROW_TYPE = /^(thread\.started|turn\.(started|completed|failed)|item\.(started|updated|completed))$/;

/** `codex exec --json`. It has no clock and no model, and the root thread's usage only, as one sum. */
export const codexStream: LineFormat<State> = {
	source: "codex",
	stream: true,
	abridged: true,
	shape: { type: true, thread_id: true, item: true, usage: true, error: true },
	describeCall,
	recognises: (row) => ROW_TYPE.test(asText(row.type) ?? ""),
	start: (path) => ({
		place: { session: null, thread: MAIN, time: null },
		file: /([^\\/]*?)(\.\w+)?$/.exec(path)?.[1] ?? "",
		processes: 0,
		lastText: "",
		turnIsOpen: false,
	}),
	read(row, state, out) {
		const type = asText(row.type) ?? "";
		if (type === "thread.started") {
			state.place = { ...state.place, session: asText(row.thread_id) };
			state.processes++;
			out.add({ kind: "session", place: state.place });
		} else if (type === "turn.started") state.turnIsOpen = true;
		else if (type === "turn.completed" || type === "turn.failed") endTurn(row, state, out);
		else if (type === "item.started" || type === "item.completed") {
			readItem(asRow(row.item), type === "item.completed", state, out);
		}
		return ROW_TYPE.test(type);
	},
	finish(state, out) {
		if (state.turnIsOpen) out.add(describeAgent(state.place, { incomplete: true }));
	},
};

function endTurn(row: Row, state: State, out: Output): void {
	const { place } = state;
	const completed = row.type === "turn.completed";
	if (completed && row.usage) {
		// The sum is the thread's since it began, in whichever process.
		const main = readUsage(asRow(row.usage));
		out.add({
			kind: "total",
			place,
			total: { scope: "run", id: place.session, main, totals: [createTotal(null, main)] },
		});
	} else out.add(describeAgent(place, { incomplete: true }));
	state.turnIsOpen = false;
	const ending = { summary: state.lastText, error: asText(asRow(row.error).message) };
	out.add({ kind: "end", place, agentId: MAIN, callId: null, status: completed ? "completed" : "failed", ...ending });
}

function readItem(item: Row, isDone: boolean, state: State, out: Output): void {
	const { place } = state;
	const id = [place.session, state.file, state.processes, asText(item.id)].join(":");
	if (item.type === "agent_message") {
		state.lastText = asText(item.text) ?? "";
		if (isDone && out.detail) out.add({ kind: "text", place, requestId: id, text: state.lastText });
		return;
	}
	const call = describeItem(item);
	if (call === null) return;
	out.add({ kind: "call", place, call: { id, requestId: id, ...call } });
	if (!isDone) return;
	const isError = item.status !== "completed" && item.status !== undefined;
	const inBackground = call.kind === "spawn" && !isError;
	if (item.type === "collab_tool_call") readAgents(item, inBackground ? id : null, place, out);
	out.add({ kind: "result", place, callId: id, output: asText(item.aggregated_output) ?? "", isError, inBackground });
}

function describeItem(item: Row): ({ name: string; input: unknown } & CallMeaning) | null {
	const name = asText(item.tool) ?? String(item.type);
	switch (item.type) {
		case "command_execution":
			return { name, input: { command: item.command }, kind: "shell", command: asText(item.command) ?? "" };
		case "file_change": {
			const paths = asRows(item.changes).flatMap((change) => asText(change.path) ?? []);
			return { name, input: { changes: item.changes }, kind: "edit", paths };
		}
		case "collab_tool_call": {
			const input = { message: item.prompt };
			return { name, input, ...(name === SPAWN_TOOL ? describeCall(name, input) : { kind: "other" }) };
		}
		case "mcp_tool_call":
		case "web_search":
			return { name, input: item.arguments ?? { query: item.query }, kind: "other" };
		default:
			return null;
	}
}

const ENDINGS = { completed: "completed", errored: "failed", interrupted: "cancelled" } as const;

function readAgents(item: Row, spawnId: string | null, place: Place, out: Output): void {
	const states = Object.entries(asRow(item.agents_states));
	// New releases print no spawn, and then a wait is the one sign that other agents were billed.
	if (states.length === 0) out.add(describeAgent(place, { incomplete: true }));
	for (const [agentId, value] of states) {
		const { status, message } = asRow(value);
		if (spawnId !== null) out.add(describeAgent(place, { agentId, callId: spawnId }));
		if (typeof status !== "string" || !Object.hasOwn(ENDINGS, status)) continue;
		const ending = { status: ENDINGS[status as keyof typeof ENDINGS], summary: asText(message) ?? "" };
		out.add({ kind: "end", place, agentId, callId: null, ...ending });
	}
}
