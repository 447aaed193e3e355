// In ../data/released, statements.jsonl, journal.jsonl and the flags are the release 85c9368's, and the rest is 0b21769's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fanmeter } from "../cli.js";
import { JSON_COMMANDS, listFlags, STORED } from "./surface.js";

const stored = (name) => JSON.parse(readFileSync(join(STORED, name), "utf8"));
const released = stored("names.json");

/** Sentences are for people, and may be reworded. */
const PROSE = /\.(message|notes\.\d+|headline|summary|why|reason)$/;

/** Where today's value lacks or contradicts the released one. New fields are no fault. */
function differences(then, now, path = "") {
	if (typeof then === "number" && typeof now === "number")
		return Math.abs(then - now) < 1e-9 ? [] : [`${path}: ${then}, now ${now}`];
	if (typeof then === "string" && typeof now === "string" && PROSE.test(path)) return [];
	if (then === null || typeof then !== "object") return then === now ? [] : [`${path}: ${then}, now ${now}`];
	if (now === null || typeof now !== "object") return [`${path} is gone`];
	return Object.entries(then).flatMap(([key, value]) => differences(value, now[key], `${path}.${key}`));
}

test("the comparison sees a lost field and a changed figure, and allows a new field", () => {
	expect(differences({ a: { b: 1, c: [2] }, d: {} }, { a: { b: 1.1, c: [], e: 3 } })).toEqual([
		".a.b: 1, now 1.1",
		".a.c.0: 2, now undefined",
		".d is gone",
	]);
});

test.each(Object.entries(released.flags))("%s takes every released flag and choice", async (command, flags) => {
	const today = listFlags((await fanmeter([command, "--help"])).stdout);
	expect(flags.filter((flag) => !today.includes(flag))).toEqual([]);
});

test.each(Object.entries(JSON_COMMANDS))(
	"%s gives the release's fields and figures for its files",
	async (name, args) => {
		const { stdout, stderr, exitCode } = await fanmeter([...args, "--json"], { cwd: STORED });
		expect(exitCode, stderr).toBe(0);
		expect(differences(stored(`printed/${name}.json`), JSON.parse(stdout))).toEqual([]);
	},
);
