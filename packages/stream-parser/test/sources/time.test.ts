import fc from "fast-check";
import { test } from "vitest";
import { parseTime } from "../../src/sources/time.js";

const times = fc
	.integer({ min: 0, max: 3 * 3_600_000 })
	.map((ms) => new Date(Date.UTC(2026, 1, 28, 22) + ms).toISOString());
const altered = fc
	.record({ time: times, at: fc.nat(24), character: fc.constantFrom(..."0123469:.TZ +-x", "") })
	.map(({ time, at, character }) => time.slice(0, at) + character + time.slice(at + 1));

test("a time reads as Date.parse reads it, whatever came before it", () => {
	const check = (text) => Object.is(parseTime(text), Date.parse(text));
	const examples = [["2026-02-28T24:00:00.000Z"], ["2026-02-28T24:00:01.000Z"]];
	fc.assert(fc.property(fc.oneof(times, altered), check), { seed: 1, numRuns: 5000, examples });
});
