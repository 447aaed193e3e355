import { createPicker, type Picker } from "../../picker/picker.js";
import { measure } from "../../picker/view.js";
import { asRow, isRow, type Row } from "../json.js";

const METADATA = { sessionId: true, sessionID: true, background: true, status: true } as const;
const SHAPE = {
	type: true,
	text: true,
	synthetic: true,
	tokens: true,
	cost: true,
	reason: true,
	tool: true,
	callID: true,
	state: { status: true, input: true, output: true, error: true, time: true, metadata: METADATA },
} as const;

let picker: Picker | undefined;

/**
 * Stored parts, a line each, by the offset at which they start. One that is not JSON is left out. Outputs are most of a
 * database, so a scan takes only their size.
 */
export function pickParts(lines: Uint8Array, detail: boolean): Map<number, Row> {
	const parts = new Map<number, Row>();
	picker ??= createPicker(SHAPE);
	picker.pickLines(lines, (row, { start }) => {
		if (isRow(row)) parts.set(start, copyPart(row, detail));
	});
	return parts;
}

function copyPart(row: Row, detail: boolean): Row {
	const { type } = row;
	if (type === "text") return { type, text: row.text, synthetic: row.synthetic };
	if (type === "step-finish") return { type, tokens: row.tokens, cost: row.cost, reason: row.reason };
	if (type !== "tool") return { type };
	const picked = asRow(row.state);
	const { status, input, error, time } = picked;
	const { sessionId, sessionID, background, status: agentStatus } = asRow(picked.metadata);
	const metadata = { sessionId, sessionID, background, status: agentStatus };
	const output = detail ? picked.output : undefined;
	const state = { status, input, output, outputBytes: measure(picked, "output"), error, time, metadata };
	return { type, tool: row.tool, callID: row.callID, state };
}
