import fc from "fast-check";
import { test } from "vitest";
import { createPicker } from "../../src/picker/picker.js";
import { parseTime } from "../../src/picker/view.js";

const picker = createPicker({ at: true });
const times = fc
	.date({ min: new Date("0000-01-01"), max: new Date("9999-12-31"), noInvalidDate: true })
	.map((date) => date.toISOString());
const altered = fc
	.record({ time: times, at: fc.nat(24), character: fc.constantFrom(..."0123469:.TZ +-x", "") })
	.map(({ time, at, character }) => time.slice(0, at) + character + time.slice(at + 1));

test("a picked time reads as Date.parse reads it", () => {
	const check = (at) => {
		let time: unknown;
		picker.pickLines(Buffer.from(JSON.stringify({ at })), (row) => {
			time = parseTime(row, "at");
		});
		return Object.is(time, typeof at === "string" ? Date.parse(at) : Number.NaN);
	};
	const days = ["2026-02-28T24", "2026-02-31T00", "2024-02-29T23", "2100-03-01T00", "0000-01-01T00"];
	const examples = [...days.map((day) => `${day}:00:00.000Z`), "2026-02-28T24:00:01.000Z", 7, null, undefined];
	fc.assert(fc.property(fc.oneof(times, altered), check), {
		seed: 1,
		numRuns: 5000,
		examples: examples.map((at) => [at]),
	});
});
