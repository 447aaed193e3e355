// Each folder in ../data has the shape of a public bug report, and the right answer.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { meterOf, rounded } from "../meter.js";

const DATA = join(import.meta.dirname, "../data");

test.each(readdirSync(DATA))("%s", async (name) => {
	const { meter: want } = JSON.parse(readFileSync(join(DATA, name, "expected.json"), "utf8"));
	expect(rounded(await meterOf([join(DATA, name, "data")]))).toMatchObject(want);
});
