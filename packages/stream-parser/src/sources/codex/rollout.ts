import type { Shape } from "../../picker/shape.js";
import { asRow, asText, isRow, type Row } from "../json.js";
import type { LineFormat, Output } from "../source.js";
import { endsCopy, isImportedTurn } from "./inherited.js";
import { readItem } from "./items.js";
import { closeReply, readTokenCount, readUsageRecord, releaseReply } from "./requests.js";
import { readMeta, startThread, type Thread } from "./thread.js";
import { readCompaction, readContext, readEvent, readSettings } from "./turns.js";
import { USAGE_SHAPE } from "./usage.js";

const BLOCKS = pickWhole("type text");
const ITEM = {
	...pickWhole("type role name namespace call_id arguments input action tools"),
	output: BLOCKS,
	content: BLOCKS,
};
const EVENT = { ...pickWhole("type id kind event_id agent_thread_id"), content: BLOCKS };
const QUOTA = pickWhole("used_percent window_minutes resets_at");
const META = pickWhole("id cwd cli_version source forked_from_id parent_thread_id history_base");

const SHAPE: Shape = {
	...pickWhole("timestamp ordinal id record_type instructions"),
	...ITEM,
	payload: {
		...ITEM,
		...EVENT,
		...META,
		...pickWhole("subagent_history_start_ordinal thread_id turn_id response_id compaction_response_id"),
		...pickWhole("model model_context_window effort service_tier message error last_agent_message thread_name"),
		item: EVENT,
		thread_settings: pickWhole("model service_tier"),
		usage: USAGE_SHAPE,
		info: { total_token_usage: USAGE_SHAPE, last_token_usage: USAGE_SHAPE, model_context_window: true },
		rate_limits: { limit_id: true, primary: QUOTA, secondary: QUOTA },
	},
};

const ROW_TYPES = new Set<unknown>([
	"session_meta",
	"response_item",
	"event_msg",
	"turn_context",
	"token_usage_record",
]);

/** What Codex stores: a file for each thread. */
export const rollout: LineFormat<Thread> = {
	source: "codex",
	stream: false,
	shape: SHAPE,
	recognises: (row) => (ROW_TYPES.has(row.type) && isRow(row.payload)) || isEarlyHeader(row),
	start: startThread,
	read(row, thread, out) {
		const { payload } = row;
		if (!isRow(payload)) return readEarlyRow(row, thread, out);
		if (thread.copy !== null && endsCopy(thread.copy, row, payload)) thread.copy = null;
		readRow(row, payload, thread, out);
		return true;
	},
	finish(thread, out) {
		if (thread.reply !== null) releaseReply(thread.reply, thread, out);
	},
};

function readRow(row: Row, payload: Row, thread: Thread, out: Output): void {
	const { type } = row;
	const event = type === "event_msg" ? payload.type : null;
	if (event === "task_started") thread.imported = isImportedTurn(asText(payload.turn_id), thread.imported);
	// A copy still tells the model and the running total that the thread begins with.
	if (event === "token_count") readTokenCount(row, payload, thread, out);
	else if (event === "thread_settings_applied") readSettings(asRow(payload.thread_settings), thread, out);
	else if (type === "session_meta") readMeta(row, payload, thread, out);
	else if (type === "turn_context") readContext(payload, thread, out);
	else if (thread.copy !== null || thread.imported) return;
	else if (type === "response_item") readItem(row, payload, thread, out);
	else if (event === "item_completed") readEvent(row, asRow(payload.item), thread, out);
	else if (type === "event_msg") readEvent(row, payload, thread, out);
	else if (type === "token_usage_record") readUsageRecord(row, payload, thread, out);
	else if (type === "compacted") readCompaction(row, payload, thread, out);
}

/** The first rollouts have a bare header, then bare items, and no usage. */
function isEarlyHeader(row: Row): boolean {
	return row.type === undefined && typeof row.id === "string" && !!row.timestamp && row.instructions !== undefined;
}

function readEarlyRow(row: Row, thread: Thread, out: Output): boolean {
	if (isEarlyHeader(row)) readMeta(row, row, thread, out);
	else if (row.record_type !== undefined) closeReply(thread, out);
	else if (/^(message|reasoning|\w+_call(_output)?)$/.test(String(row.type))) readItem(row, row, thread, out);
	else return false;
	return true;
}

function pickWhole(keys: string): Shape {
	return Object.fromEntries(keys.split(" ").map((key) => [key, true]));
}
