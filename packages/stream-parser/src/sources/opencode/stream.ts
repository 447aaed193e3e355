import { MAIN } from "../facts.js";
import { asRow, asText, type Row } from "../json.js";
import type { LineFormat, Output } from "../source.js";
import { addStep, asMilliseconds, type Step } from "./parts.js";
import { describeCall } from "./tools.js";

interface State {
	step: Step | null;
}

const recognises = (row: Row) => typeof row.sessionID === "string" && (row.part ?? row.error) !== undefined;

/** `opencode run --format json`. It has the root session's steps with their cost, but no model and no subagent's usage. */
export const opencodeStream: LineFormat<State> = {
	source: "opencode",
	stream: true,
	abridged: true,
	shape: { type: true, timestamp: true, sessionID: true, part: true, error: true },
	describeCall,
	recognises,
	start: () => ({ step: null }),
	read(row, state, out) {
		if (!recognises(row)) return false;
		const part = asRow(row.part);
		const place = { session: asText(row.sessionID), thread: MAIN, time: asMilliseconds(row.timestamp) };
		const turn = { kind: "end", place, agentId: MAIN, callId: null } as const;
		if (row.type === "error" || row.type === "step_start") dropStep(state, out);
		if (row.type === "error") {
			out.add({ ...turn, status: "failed", error: asText(asRow(asRow(row.error).data).message) });
			return true;
		}
		// A step is printed as it ends, which is after its calls.
		const id = asText(part.messageID) ?? `${place.session}:${place.time}`;
		const step = state.step ?? {
			id,
			place,
			model: null,
			provider: null,
			version: null,
			afterCompaction: false,
			parts: [],
		};
		step.parts.push(part);
		state.step = row.type === "step_finish" ? null : step;
		if (state.step !== null) return true;
		addStep({ ...step, id: asText(part.id) ?? id }, part, out);
		const summary = asText(step.parts.findLast(({ type }) => type === "text")?.text) ?? "";
		if (part.reason === "stop") out.add({ ...turn, status: "completed", summary });
		return true;
	},
	finish: (state, out) => dropStep({ ...state }, out),
};

function dropStep(state: State, out: Output): void {
	if (state.step !== null) addStep(state.step, null, out);
	state.step = null;
}
