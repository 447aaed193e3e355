import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DATA } from "@fanmeter/samples/captures";
import { afterAll } from "vitest";
import { exportFiles } from "../../src/export.js";
import { meterFiles } from "../../src/node.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "fanmeter-export-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const KEY = "a key of the tests' own";

export const newFolder = () => mkdtempSync(join(scratch, "dir-"));

/** Each VERSION/SCENARIO under a folder of recordings. */
export const listScenarios = (folder) =>
	readdirSync(join(DATA, folder)).flatMap((version) =>
		readdirSync(join(DATA, folder, version)).map((scenario) => `${folder}/${version}/${scenario}`),
	);

/** A copy of a capture's one project folder, to delete from. */
export function copyCapture(name) {
	const [projects, copy] = [join(DATA, "captures", name, "projects"), newFolder()];
	cpSync(join(projects, readdirSync(projects)[0]), copy, { recursive: true });
	return copy;
}

export async function exportTo(out, inputs, options = {}) {
	return exportFiles(inputs, { key: KEY, out, ...options });
}

export async function exported(inputs, options = {}) {
	const out = join(newFolder(), "export.jsonl");
	await exportTo(out, inputs, options);
	return out;
}

/** Rounds dollars, whose last digits follow the order of a sum, and drops the named fields at any depth. */
export function settled(value, dropped = []) {
	const settle = (key, one) => {
		if (dropped.includes(key)) return undefined;
		return typeof one === "number" ? Number(one.toFixed(7)) : one;
	};
	return JSON.parse(JSON.stringify(value, settle));
}

export async function billOf(inputs, options) {
	const { totals, by_agent_type, by_model, by_session } = await meterFiles(inputs, options);
	return settled({ totals, by_agent_type, by_model, by_session }, ["title", "project", "user"]);
}
