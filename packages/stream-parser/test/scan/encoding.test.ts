import { deserialize, serialize } from "node:v8";
import { NO_USAGE, runEventSchema } from "@fanmeter/events";
import { expect, test } from "vitest";
import { createCall, createThread } from "../../src/digest/digest.js";
import { decodeDigest, encodeDigest } from "../../src/digest/encoding.js";
import { createRecord } from "../../src/sources/records.js";

const RECORD = {
	request_id: "msg_é",
	time: null,
	model: "another",
	speed: "fast",
	usage: { ...NO_USAGE, cache_read_tokens: 2 ** 40 },
	web_searches: 2,
	inference_geo: "us",
	after_compaction: true,
	preamble_bytes: 3,
	sent_at: 1.5,
	ended_at: 0,
	effort: "high",
	thinking_tokens: 0,
	text_bytes: 5,
	thinking_bytes: 6,
	context_window: 2 ** 31,
	exact: false,
	estimated: true,
	cost_usd: 0,
};
const CALL = { command: "echo \ud83d", skill: "pdf", result_bytes: 0, is_error: true, called_at: 7, returned_at: 8 };

test("the index gives back each field of a request, a call and an arrival", () => {
	const { record } = runEventSchema.options.find(({ shape }) => shape.type.value === "request.finished").shape;
	expect([...Object.keys(RECORD), "session_id", "agent_id"].sort()).toEqual(Object.keys(record.shape).sort());

	const withEach = (item, fields) => [
		item,
		...Object.entries(fields).map(([key, value]) => ({ ...item, [key]: value })),
	];
	const call = createCall("call", "msg", "Read", "read", 9);
	const thread = {
		...createThread("main"),
		records: withEach(createRecord("msg", 1, "model", NO_USAGE), RECORD),
		calls: [...withEach(call, CALL), ...[["a"], ["a", "完"]].map((paths) => ({ ...call, paths }))],
		arrivals: withEach({ request_id: "", time: 2, kind: "prompt", bytes: 3 }, { name: "note", parts: [], time: null }),
	};
	const digest = { sessions: [{ threads: [thread, thread] }], events: [], logRows: [] };
	expect(decodeDigest(deserialize(serialize(encodeDigest(digest))))).toEqual(digest);
});
