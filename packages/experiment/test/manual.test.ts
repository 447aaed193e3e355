import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { experimentFileSchema, experimentJsonSchema } from "../src/file/schema.js";
import { CONTROLS } from "../src/report/audit.js";

const page = (name) => readFileSync(join(import.meta.dirname, "../../../docs", name), "utf8");
const missingFrom = (name, words) => words.filter((word) => !page(name).includes(`\`${word}\``));

test("the manual names every field of an experiment file, and its example is one", () => {
	const { properties } = JSON.parse(experimentJsonSchema());
	const fields = [properties, properties.arms.items.properties, properties.tasks.items.properties].flatMap(Object.keys);
	// The example shows these.
	expect(missingFrom("experiments.md", fields)).toEqual(["$schema", "version", "arms"]);
	expect(
		experimentFileSchema.safeParse(parse(/```yaml\n(.*?)```/s.exec(page("experiments.md"))[1])).error,
	).toBeUndefined();
});

test("the manual names every control", () => {
	expect(missingFrom("statistics.md", Object.keys(CONTROLS))).toEqual([]);
});
