import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_NESTING } from "../../src/picker/machine.js";
import { createPicker } from "../../src/picker/picker.js";
import { readStart, whole } from "../../src/picker/view.js";

const LONG_KEY = "a_key_that_is_longer_than_two_blocks_of_16";
const SHAPE = { a: true, b: { a: true, c: { id: true } }, id: true, "": true, 'q"/': true, [LONG_KEY]: true };
const picker = createPicker(SHAPE);

/** The one reading function, for both a picked row and a parsed one. */
function read(value, shape) {
	if (shape === true || typeof value !== "object" || value === null) return value;
	if (Array.isArray(value)) return value.map((element) => read(element, shape));
	return Object.keys(shape).map((key) => ({ key, value: read(value[key], shape[key]) }));
}

function pick(input, options = {}) {
	const rows = [];
	const visit = (row, line) => rows.push(line.problem ?? { picked: read(row, SHAPE), whole: whole(row) });
	return { rows, ...picker.pickLines(typeof input === "string" ? Buffer.from(input) : input, visit, options) };
}

function parse(bytes) {
	const lines = bytes.toString().split("\n");
	return lines
		.map((line) => line.replace(/^\uFEFF/, ""))
		.filter((line) => !/^[ \t\r]*$/.test(line))
		.map((line) => {
			try {
				return { picked: read(JSON.parse(line), SHAPE), whole: JSON.parse(line) };
			} catch {
				return "broken";
			}
		});
}

function trickle(bytes, step) {
	let at = 0;
	return (into) => {
		const size = bytes.copy(into, 0, at, Math.min(at + step, bytes.length));
		at += size;
		return size;
	};
}

const space = fc.constantFrom("", "", "", " ", "\t\r ");
const piece = fc.oneof(
	fc.constantFrom(
		"\\\\",
		'\\"',
		"\\n",
		"\\t",
		"\\/",
		"\\b",
		"\\f",
		"\\r",
		"\\u00e9",
		"\\uD83D",
		"é",
		"😀",
		"\u2028",
		"n",
	),
	fc.nat(70).map((length) => "x".repeat(length)),
	fc.nat(40).map((length) => "\\\\".repeat(length)),
);
const string = fc.array(piece, { maxLength: 8 }).map((pieces) => `"${pieces.join("")}"`);
const KEYS = [
	"a",
	"b",
	"b",
	"c",
	"id",
	"ie",
	"",
	"\\u0061",
	"i\\u0064",
	"\\u0161",
	'q\\"\\/',
	LONG_KEY,
	`${LONG_KEY.slice(0, -1)}7`,
];
const key = fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...KEYS.map((name) => `"${name}"`)) }, string);
const scalar = fc.oneof(
	fc.constantFrom("null", "true", "false", "0", "-0", "1E+2", "0.5e-3", "1e999", "9007199254740993123"),
	fc.maxSafeInteger().map(String),
	fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
);
const spaced = (token) => fc.tuple(space, token, space).map((parts) => parts.join(""));
const { object } = fc.letrec((tie) => ({
	value: spaced(fc.oneof({ maxDepth: 4 }, scalar, string, tie("object"), tie("array"))),
	array: fc.array(tie("value"), { maxLength: 3 }).map((values) => `[${values}]`),
	object: fc
		.array(fc.tuple(spaced(key), tie("value")), { maxLength: 5 })
		.map((members) => `{${members.map((member) => member.join(":"))}}`),
}));
const file = fc
	.array(fc.tuple(fc.constantFrom("", "", "\uFEFF"), object, fc.constantFrom("\n", "\r\n", "\n\n")), { maxLength: 3 })
	.map((lines) => Buffer.from(lines.flat().join("")));
const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\\{}[],:\n\0u0-.e ')));
const SEEDED = { seed: 12, numRuns: 600 };

describe("agrees with JSON.parse", () => {
	test("on good lines, however the input is cut into reads", () => {
		const property = fc.property(file, fc.integer({ min: 1, max: 300 }), (bytes, step) => {
			const { rows } = pick(trickle(bytes, step));
			expect(rows).not.toContain("broken");
			expect(rows).toEqual(parse(bytes));
		});
		fc.assert(property, SEEDED);
	});

	test("on lines with bytes changed, added, dropped or cut off", () => {
		const edit = fc.record({
			at: fc.nat(),
			drop: fc.constantFrom(0, 1, 1, 1e6),
			add: fc.array(byte, { maxLength: 2 }),
		});
		const property = fc.property(file, fc.array(edit, { minLength: 5, maxLength: 5 }), (good, edits) => {
			for (const { at, drop, add } of edits) {
				const bytes = Buffer.from([...good].toSpliced(at % (good.length + 1), drop, ...add));
				expect(pick(bytes).rows).toEqual(parse(bytes));
			}
		});
		fc.assert(property, SEEDED);
	});

	test("on the start of a text, wherever it is cut", () => {
		const property = fc.property(string, fc.nat(200), (text, bytes) => {
			let start = "";
			picker.pickLines(Buffer.from(`{"a":${text}}`), (row) => {
				start = readStart(row, "a", bytes);
			});
			expect(Buffer.from(start).subarray(0, bytes)).toEqual(Buffer.from(JSON.parse(text)).subarray(0, bytes));
		});
		fc.assert(property, SEEDED);
	});

	test("on any bytes", () => {
		const property = fc.property(fc.array(byte, { maxLength: 200, size: "max" }), (values) => {
			expect(pick(Buffer.from(values)).rows).toEqual(parse(Buffer.from(values)));
		});
		fc.assert(property, SEEDED);
	});

	test("on keys that are repeated, at any level", () => {
		const values = ["1", '{"a":2,"c":{"id":3}}', '{"c":[{"id":4,"id":5}],"c":{}}', '[{"a":6}]', "null"];
		const lines = values.flatMap((first) =>
			values.map((last) => `{"b":${first},"a":${first},"\\u0062":${last},"a":${last}}`),
		);
		const bytes = Buffer.from(lines.join("\n"));
		expect(pick(bytes).rows).toEqual(parse(bytes));
	});

	test("on deep nesting, whole or with one bracket wrong", () => {
		const level = fc.constantFrom(
			{ open: "[", close: "]" },
			{ open: '{"b":', close: "}" },
			{ open: '{"z":0,"c":', close: "}" },
		);
		const levels = fc.array(level, { maxLength: MAX_NESTING, size: "max" });
		const property = fc.property(levels, fc.nat(), fc.constantFrom("", "]", "}"), (nest, at, wrong) => {
			const opening = `${nest.map(({ open }) => open).join("")}1`;
			const closers = nest.map(({ close }) => close).reverse();
			const bytes = Buffer.from(
				[closers, closers.toSpliced(at % (nest.length + 1), 1, wrong)].map((end) => opening + end.join("")).join("\n"),
			);
			expect(JSON.stringify(pick(bytes).rows)).toBe(JSON.stringify(parse(bytes)));
		});
		fc.assert(property, { ...SEEDED, numRuns: 40 });
	});

	test("on each escape, good or bad, at each place in a block", () => {
		const escapes = [
			"\\",
			"\\\\",
			'\\"',
			'\\\\"',
			'\\\\\\"',
			"\\n",
			"\\u12aF",
			"\\u12g4",
			"\\u12",
			"\\x",
			"\\\t",
			"\x1f",
			"\x7f",
		];
		const lines = escapes.flatMap((text) =>
			Array.from({ length: 150 }, (_, place) => `{"a":"${"x".repeat(place)}${text}","id":"\\n"}`),
		);
		const bytes = Buffer.from(lines.join("\n"));
		expect(pick(bytes).rows).toEqual(parse(bytes));
	});

	test("on numbers and words that are nearly right", () => {
		const words = "01 - -01 1. .5 1.e2 1e 1e+ +1 0x1 1e2.5 NaN nul nulll tru fals falsy True 1,".split(" ");
		expect(pick(words.map((word) => `{"z":${word}}`).join("\n")).rows).toEqual(words.map(() => "broken"));
	});

	test("on a line and an array that outgrow the memory", () => {
		const line = JSON.stringify({ a: 'a"\n'.repeat(400_000), b: new Array(20_000).fill({ a: 1 }), id: 7 });
		const bytes = Buffer.from(`{"id":1}\n${line}\n{"id":2}\n`);
		expect(JSON.stringify(pick(bytes).rows)).toBe(JSON.stringify(parse(bytes)));
	});
});

test.each(["a", "b", "unpicked"])("refuses nesting past the limit under %s, and reads on", (name) => {
	const nest = (depth) => `{"${name}":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}\n`;
	const problems = [];
	const bytes = Buffer.from(`${nest(MAX_NESTING)}${nest(MAX_NESTING + 1)}${nest(1e6)}{}`);
	picker.pickLines(bytes, (_row, line) => problems.push(line.problem));
	expect(problems).toEqual([undefined, "too-deep", "too-deep", undefined]);
});

test.each([3, 1000])("passes over a line that is too long, in reads of %i bytes", (step) => {
	const bytes = Buffer.from(`{"id":123}\n{"id":1234}\n${" ".repeat(50)}{}\n{"id":1}\n${"1".repeat(30)}`);
	const { rows, end } = pick(trickle(bytes, step), { maxLineBytes: 10 });
	expect(rows.map((row) => row.whole?.id ?? row)).toEqual([123, "too-long", "too-long", 1, "too-long"]);
	expect(end).toBe(bytes.length - 30);
});

test("resumes a file at the line that was unfinished", ({ onTestFinished }) => {
	const folder = mkdtempSync(join(tmpdir(), "picker-"));
	writeFileSync(join(folder, "rows"), '{"id":1}\n\n{"id":2}\n');
	const descriptor = openSync(join(folder, "rows"), "r");
	onTestFinished(() => {
		closeSync(descriptor);
		rmSync(folder, { recursive: true });
	});
	expect(pick(descriptor, { to: 14 })).toMatchObject({ rows: [{ whole: { id: 1 } }, "broken"], end: 10, lines: 2 });
	expect(pick(descriptor, { from: 10 })).toMatchObject({ rows: [{ whole: { id: 2 } }], end: 19, lines: 1 });
});

test("tells each line's place, and stops when asked", () => {
	const seen = [];
	const result = picker.pickLines(Buffer.from("1\n\n{x\n3\n"), (_row, line) => {
		seen.push({ ...line, text: line.text() });
		return line.problem === undefined;
	});
	expect(seen).toMatchObject([
		{ number: 1, start: 0, end: 2, text: "1" },
		{ number: 3, start: 3, end: 6, text: "{x", problem: "broken" },
	]);
	expect(result).toEqual({ end: 6, lines: 3 });
});

test("an object outlasts a nested use of its picker, but not its own line", () => {
	let kept = null;
	picker.pickLines(Buffer.from('{"id":1}'), (row) => {
		pick('{"id":2}');
		expect(row.id).toBe(1);
		kept = row;
	});
	expect(() => kept.id).toThrow("after its line had passed");
});

test("a key of another shape, or of another level, is absent", () => {
	createPicker({ other: true });
	const seen = [];
	picker.pickLines(Buffer.from('{"other":1,"c":2,"b":{"id":3,"a":4}}'), (row) =>
		seen.push(row.other, row.c, row.b.id, row.b.a),
	);
	expect(seen).toEqual([undefined, undefined, undefined, 4]);
});
