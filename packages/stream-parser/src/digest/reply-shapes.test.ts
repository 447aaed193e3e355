import fc from "fast-check";
import { expect, test } from "vitest";
import { reply, spawn, usage } from "../../test/transcripts.js";
import { parseLine } from "../lines/json.js";
import { ReplyShapes } from "./reply-shapes.js";

const line = (id, counts, more) => JSON.stringify(reply(id, counts, more));
const call = (input) => ({ type: "tool_use", id: "t", name: "Bash", input });
const shapes = new ReplyShapes();
for (let parses = 0; parses < 100; parses++) shapes.learn(JSON.parse(line("m0", usage(1, 1, { speed: "standard" }))));

test("a reply of a known shape gives its own id, time and counts", () => {
	const row = reply("m1", usage(20, 30, { speed: "standard" }), {
		second: 9,
		sessionId: "t",
		content: [call({ a: [1.5, '"\\é\n'] })],
	});
	expect(shapes.read(JSON.stringify(row))).toEqual({ ...row, message: { ...row.message, content: [] } });
});

test.each([
	{ difference: "another speed", text: line("m", usage(1, 1, { speed: "fast" })) },
	{ difference: "a further count", text: line("m", usage(1, 1, { speed: "standard", cache_read_input_tokens: 1 })) },
	{ difference: "no stop reason", text: line("m", usage(1, 1, { speed: "standard" }), { stop_reason: null }) },
	{ difference: "a spawn", text: line("m", usage(1, 1, { speed: "standard" }), { content: [spawn("c", "Plan")] }) },
])("a reply with $difference is left to the parser", ({ text }) => expect(shapes.read(text)).toBeUndefined());

test("a damaged line is taken only if the parser would take it, and then with the same counts", () => {
	const sound = line("m", usage(10, 20, { speed: "standard" }), {
		content: [call({ a: [1, { b: null }], c: "\\u\u0001" }), call({})],
	});
	fc.assert(
		fc.property(fc.nat(sound.length), fc.nat(3), fc.constantFrom("", ...'"\\,:{}[]0.-\t'), (at, lost, added) => {
			const text = sound.slice(0, at) + added + sound.slice(at + lost);
			const row = shapes.read(text);
			if (row) expect(parseLine(text)?.[0].message).toMatchObject({ id: row.message.id, usage: row.message.usage });
		}),
		{ seed: 1, numRuns: 5000 },
	);
});
