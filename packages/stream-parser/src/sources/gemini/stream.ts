import type { StatedTotal } from "@fanmeter/events";
import { MAIN, type Place } from "../facts.js";
import { asRow, asText, isRow, type Row, readCount, readTime } from "../json.js";
import { createTotal, describeAgent } from "../records.js";
import type { LineFormat, Output } from "../source.js";
import { describeCall } from "./tools.js";
import { splitUsage } from "./usage.js";

interface State {
	session: string | null;
	model: string | null;
	/** Names the reply that is being written. The stream has no ids for them. */
	replyId: string | null;
	text: string;
	isRunning: boolean;
}

function recognises({ type, timestamp, session_id, role, tool_id, status }: Row): boolean {
	if (typeof timestamp !== "string") return false;
	if (type === "tool_use" || type === "tool_result") return typeof tool_id === "string";
	return (type === "init" && !!session_id) || (type === "message" && !!role) || (type === "result" && !!status);
}

/** `gemini --output-format stream-json`. It shows no request, but its last line sums every one by model. */
export const geminiStream: LineFormat<State> = {
	source: "gemini",
	stream: true,
	abridged: true,
	shape: {
		type: true,
		timestamp: true,
		session_id: true,
		model: true,
		role: true,
		content: true,
		tool_id: true,
		tool_name: true,
		parameters: true,
		status: true,
		output: true,
		error: true,
		stats: true,
	},
	describeCall,
	recognises,
	start: () => ({ session: null, model: null, replyId: null, text: "", isRunning: false }),
	read(row, state, out) {
		if (!recognises(row)) return false;
		if (row.type === "init") Object.assign(state, { session: asText(row.session_id), model: asText(row.model) });
		state.isRunning = true;
		readRow(row, { session: state.session, thread: MAIN, time: readTime(row) }, state, out);
		// Only now, as sums that cannot be read leave the bill open.
		state.isRunning = row.type !== "result";
		return true;
	},
	finish({ session, isRunning }, out) {
		if (isRunning) out.add(describeAgent({ session, thread: MAIN, time: null }, { incomplete: true }));
	},
};

function readRow(row: Row, place: Place, state: State, out: Output): void {
	const callId = asText(row.tool_id) ?? "";
	const error = asText(asRow(row.error).message);
	if (row.type === "tool_use" || row.role === "assistant") {
		if (state.replyId === null) state.text = "";
		state.replyId ??= `${state.session}:${place.time}`;
		const name = asText(row.tool_name);
		const input = row.parameters;
		if (name === null) state.text += asText(row.content) ?? "";
		else
			out.add({
				kind: "call",
				place,
				call: { id: callId, requestId: state.replyId, name, input, ...describeCall(name, input) },
			});
		return;
	}
	if (state.replyId !== null && out.detail)
		out.add({ kind: "text", place, requestId: state.replyId, text: state.text });
	state.replyId = null;
	if (row.type === "init") out.add({ kind: "session", place, model: state.model });
	else if (row.type === "message") out.add({ kind: "prompt", place, text: asText(row.content) ?? "" });
	else if (row.type === "tool_result") {
		out.add({
			kind: "result",
			place,
			callId,
			output: asText(row.output) ?? error ?? "",
			isError: row.status !== "success",
		});
	} else {
		const total = { scope: "run", id: `${state.session}:${place.time}`, main: null } as const;
		if (isRow(row.stats))
			out.add({ kind: "total", place, total: { ...total, totals: readTotals(row.stats, state.model) } });
		else out.add(describeAgent(place, { incomplete: true }));
		const status = row.status === "success" ? "completed" : "failed";
		out.add({ kind: "end", place, agentId: MAIN, callId: null, status, summary: state.text, error });
	}
}

/** Early releases give one sum, which is the named model's unless the client chose among several. */
function readTotals(stats: Row, named: string | null): StatedTotal[] {
	if (!isRow(stats.models)) return [readTotal(named?.startsWith("auto") ? null : named, stats)];
	return Object.entries(stats.models).map(([model, counts]) => readTotal(model, asRow(counts)));
}

function readTotal(model: string | null, counts: Row): StatedTotal {
	const prompt = readCount(counts, "input_tokens");
	// Thoughts are billed as output, and show only in the total.
	const output = Math.max(readCount(counts, "output_tokens"), readCount(counts, "total_tokens") - prompt);
	return createTotal(model, splitUsage({ prompt, cached: readCount(counts, "cached"), output }));
}
