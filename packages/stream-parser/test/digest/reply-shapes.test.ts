import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { FileDigester } from "../../src/digest/file-digester.js";
import { ReplyShapes } from "../../src/digest/reply-shapes.js";
import { reply, spawn, usage } from "../transcripts.js";

const line = (id, counts, more) => JSON.stringify(reply(id, counts, more));
const call = (input) => ({ type: "tool_use", id: "t", name: "Bash", input });
const bytesOf = (text) => Buffer.from(text).toString("latin1");

function shapesOf(text) {
	const shapes = new ReplyShapes();
	shapes.learn(JSON.parse(text));
	return shapes;
}

/** Digests the line by its shape and by parsing, and holds the two equal. False if the shape did not take it. */
function compare(shapes, text) {
	const shaped = shapes.read(bytesOf(text), "main");
	if (!shaped) return false;
	const [fast, full] = [new FileDigester("s.jsonl", null), new FileDigester("s.jsonl", null)];
	fast.addShaped(shaped);
	full.addLine({ number: 1, text });
	// A reply with no session of its own shows what the line left behind.
	const next = { number: 2, text: line("next", usage(1, 1), { sessionId: undefined, second: 50 }) };
	for (const digester of [fast, full]) digester.addLine(next);
	expect(fast.finish()).toEqual(full.finish());
	return true;
}

const standard = { speed: "standard" };
const shapes = shapesOf(line("m0", usage(1, 1, standard)));

test.each([
	{ holding: "escapes and other scripts", content: [call({ a: [1.5, '"\\é\n数\u2028'] })] },
	{ holding: "the keys of a reply", content: [call({ usage: usage(7, 7), message: { id: "x" }, name: "Agent" })] },
	{ holding: "a whole row as text", content: [{ type: "text", text: line("x", usage(7, 7, standard)) }] },
])("a reply holding $holding is read without the parser", ({ content }) => {
	const text = line("m1", usage(20, 30, standard), { second: 99_999, sessionId: "t", stop_reason: null, content });
	expect(compare(shapes, text)).toBe(true);
});

const spawning = line("m", usage(1, 1, standard), { content: [spawn("c", "Plan")] });
test.each([
	{ difference: "another speed", text: line("m", usage(1, 1, { speed: "fast" })) },
	{ difference: "a further count", text: line("m", usage(1, 1, { ...standard, cache_read_input_tokens: 1 })) },
	{ difference: "an impossible count", text: line("m", usage(1.5, 2 ** 60, standard)) },
	{ difference: "no real model", text: line("m", usage(1, 1, standard), { model: "<synthetic>" }) },
	{ difference: "no real day", text: line("m", usage(1, 1, standard), { timestamp: "2026-13-41T00:00:00.000Z" }) },
	{ difference: "a spawn", text: spawning },
	{ difference: "a spawn under an escaped name", text: spawning.replace('"Agent"', '"\\u0041gent"') },
	{ difference: "a spawn under an escaped key", text: spawning.replace('"name"', '"n\\u0061me"') },
])("a reply with $difference is left to the parser", ({ text }) => expect(compare(shapes, text)).toBe(false));

const count = fc.oneof({ arbitrary: fc.nat(99_999), weight: 30 }, fc.constantFrom(null, -1, "1", 2 ** 40));
const some = (model) => fc.record(model, { requiredKeys: [] });
const replies = fc
	.tuple(
		some({
			input_tokens: count,
			output_tokens: count,
			cache_creation_input_tokens: count,
			cache_read_input_tokens: count,
			cache_creation: fc.option(some({ ephemeral_5m_input_tokens: count, ephemeral_1h_input_tokens: count })),
			server_tool_use: some({ web_search_requests: count }),
			speed: fc.constantFrom("fast", "standard", 1),
			iterations: fc.constantFrom([], [{ type: "message", input_tokens: 5 }], [{ type: "advisor_message" }]),
		}),
		some({
			agentId: fc.constantFrom("a1", "a2"),
			isSidechain: fc.boolean(),
			requestSessionId: fc.constantFrom("s", "t"),
			forkedFrom: fc.constant({ sessionId: "t" }),
			stop_reason: fc.constantFrom(null, "tool_use", ""),
			second: fc.integer({ min: -1e4, max: 1e8 }),
			cwd: fc.constantFrom("", "C:\\Zoë\\数", null),
			"message/id": fc.constant("decoy"),
			extra: fc.constant({ message: { id: "decoy", usage: usage(7, 7) } }),
			content: fc.jsonValue({ maxDepth: 2, stringUnit: "grapheme" }).map((input) => [call(input)]),
		}),
	)
	.map(([counts, more]) => line("m", counts, more));
const damage = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom("", "é", '{"parentUuid":"', ...'"\\,:{}[]019.-\t'));

test("whatever a shape takes, whole or damaged, is digested as the parser would digest it", () => {
	const taken = vi.fn(compare);
	fc.assert(
		fc.property(replies, fc.array(damage, { minLength: 60, maxLength: 60 }), (sound, damages) => {
			const learned = shapesOf(sound);
			for (const text of [sound, sound + sound, `${sound}\r`]) taken(learned, text);
			for (const [place, lost, added] of damages) {
				const at = place % sound.length;
				taken(learned, (sound.slice(0, at) + added + sound.slice(at + lost)).toWellFormed());
				taken(learned, sound.slice(0, at) + sound);
			}
		}),
		{ seed: 1, numRuns: 200 },
	);
	expect(taken.mock.results.filter(({ value }) => value).length).toBeGreaterThan(300);
});
