import { createReadStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { expect, test } from "vitest";
import { readBytes, readFile } from "../../src/scan/read-file.js";

const files = readdirSync(DATA, { recursive: true }).filter((name) => name.endsWith(".jsonl"));

test("every recorded file tells the same facts, text included, whether its lines are picked or parsed whole", async () => {
	let facts = 0;
	for (const name of files) {
		const path = join(DATA, name);
		const picked = await readFile({ path, size: statSync(path).size, detail: true });
		const parsed = await readBytes({ name: path, chunks: createReadStream(path) }, true);
		expect({ name, facts: picked.facts }).toEqual({ name, facts: parsed.facts });
		facts += picked.facts?.flatMap((session) => session.facts).length ?? 0;
	}
	expect(facts).toBeGreaterThan(1000);
});
