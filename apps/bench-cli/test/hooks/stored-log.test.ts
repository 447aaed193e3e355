// The release 85c9368 wrote this log, and printed the figures beside it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, json } from "../history/data.js";

const STORED = join(import.meta.dirname, "../data/cost-log-85c9368");
const LOG = join(STORED, "log.jsonl");

test("a released cost log gives the figures that it gave then", async () => {
	const near = (_, value) => (typeof value === "number" ? expect.closeTo(value, 9) : value);
	expect(await json(["meter", LOG])).toMatchObject(JSON.parse(readFileSync(join(STORED, "meter.json"), "utf8"), near));
});

test("a model that had no price then takes the one that is given now", async () => {
	const prices = join(folderOf({ "p.json": '{"acme-large-9":{"input":1000000,"output":0}}' }), "p.json");
	const { by_model, unpriced_models } = await json(["meter", LOG, "--prices", prices]);
	const { input_tokens, cost_usd } = by_model["acme-large-9"];
	expect(input_tokens).toBeGreaterThan(0);
	expect([cost_usd, unpriced_models]).toEqual([input_tokens, []]);
});
