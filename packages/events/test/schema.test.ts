import { expect, test } from "vitest";
import * as z from "zod";
import { runEventSchema } from "../src/index.js";

// After a change to the schema, `vitest run --update` writes the file again.
test("events.schema.json is the zod schema's", async () => {
	const schema = z.toJSONSchema(runEventSchema, { io: "input", reused: "ref" });
	await expect(`${JSON.stringify(schema, null, "\t")}\n`).toMatchFileSnapshot("../events.schema.json");
});
