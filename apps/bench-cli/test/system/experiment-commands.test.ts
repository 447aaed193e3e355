import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { CLAUDE, fanmeter } from "../cli.js";
import { FAST, suiteFile } from "../experiment/files.js";

test("under --sim, a command reaches the simulator whether or not its client adds /v1", async () => {
	const provider = JSON.stringify(createRequire(import.meta.url).resolve("@ai-sdk/anthropic"));
	const prompt = [{ role: "user", content: [{ type: "text", text: "Hello" }] }];
	const ask = `require(${provider}).anthropic("claude-opus-4-6").doGenerate(${JSON.stringify({ prompt, maxOutputTokens: 100 })})`;
	const arms = [
		{ name: "ai-sdk", command: [process.execPath, "-e", ask] },
		{ name: "claude", command: [CLAUDE, "-p", "--model", "claude-opus-4-6"] },
	];
	const { exitCode, stderr } = await fanmeter(["run", suiteFile({ arms }), ...FAST]);
	expect(exitCode, stderr).toBe(0);
});
