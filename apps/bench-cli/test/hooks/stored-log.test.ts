// The release 85c9368 wrote this log, and printed the figures beside it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { json } from "../history/data.js";

const STORED = join(import.meta.dirname, "../data/cost-log-85c9368");
const LOG = join(STORED, "log.jsonl");

test("a released cost log gives the figures that it gave then", async () => {
	const near = (_, value) => (typeof value === "number" ? expect.closeTo(value, 9) : value);
	expect(await json(["meter", LOG])).toMatchObject(JSON.parse(readFileSync(join(STORED, "meter.json"), "utf8"), near));
});
