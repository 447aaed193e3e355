import { expect } from "vitest";
import { fanmeter } from "../cli.js";

export { capture, rowsOf } from "@fanmeter/samples/captures";
export { folderOf, prompt, reply, result, spawn, usage } from "@fanmeter/samples/transcripts";

export async function json(args, options) {
	const { stdout, stderr, exitCode } = await fanmeter([...args, "--json"], options);
	expect(exitCode, stderr).toBe(0);
	return JSON.parse(stdout);
}
