import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adviseFiles, meterFiles } from "../src/node.js";

const CASES = join(import.meta.dirname, "data/cases");

/** A number is exact, and two numbers are a range. A list must have an element like `$has`, and none like `$lacks`. */
function check(actual, expected, where) {
	if (Array.isArray(expected))
		expect(actual, where).toSatisfy((n) => n !== null && n >= expected[0] && n <= expected[1]);
	else if (typeof expected === "number") expect(actual, where).toBeCloseTo(expected, 6);
	else if (typeof expected !== "object" || expected === null) expect(actual, where).toBe(expected);
	else {
		for (const [key, value] of Object.entries(expected)) {
			if (key === "$has") expect(actual, where).toContainEqual(expect.objectContaining(value));
			else if (key === "$lacks") expect(actual, where).not.toContainEqual(expect.objectContaining(value));
			else check(actual?.[key], value, `${where}.${key}`);
		}
	}
}

test.each(readdirSync(CASES))("agrees with the answer known by construction: %s", async (name) => {
	const { why, ...commands } = JSON.parse(readFileSync(join(CASES, name, "expected.json"), "utf8"));
	const paths = [join(CASES, name, "projects")];
	for (const [command, expected] of Object.entries(commands))
		check(await (command === "advise" ? adviseFiles(paths) : meterFiles(paths, { causes: true })), expected, why);
});
