import { expect, test } from "vitest";
import { fanmeter } from "../cli.js";
import { folderOf, json, prompt, reply, result, usage } from "./data.js";

const use = (id, name, input) => ({ content: [{ type: "tool_use", id, name, input }], stop_reason: "tool_use" });

/** At a dollar a million, uncached: the file's 8,000 tokens are sent three times, and the test's 2,000 twice. */
const folder = folderOf({
	"s.jsonl": [
		prompt("<command-message>ship</command-message>\n<command-name>/ship</command-name>"),
		reply("m1", usage(10_000, 0), use("c1", "Read", { file_path: "/app/\u001b[31mbig.ts" })),
		result("c1", {}, { text: "x".repeat(28_000) }),
		reply("m2", usage(18_000, 0), use("c2", "Bash", { command: "npm test -- --token=secret" })),
		result("c2", {}, { text: "x".repeat(7000) }),
		reply("m3", usage(20_000, 0)),
		reply("m4", usage(20_000, 0)),
	],
});

test("--by shows what each file and command cost, as text", async () => {
	const { stdout } = await fanmeter(["meter", folder, "--by", "cause,file,command,model"]);
	expect(stdout).toMatch(/result +│ +10K │ +\$0\.0280 │ 41\.2%/);
	expect(stdout).toMatch(/big\.ts +│ +8K │ \$0\.0240/);
	expect(stdout).toMatch(/npm test +│ +2K │ \$0\.0040/);
	expect(stdout).toContain("claude-haiku-4-5");
	expect([stdout.includes("\u001b"), stdout.includes("secret")]).toEqual([false, false]);
});

test("JSON and CSV have the causes only when they are asked for", async () => {
	expect(await json(["meter", folder])).not.toHaveProperty("by_cause");
	const { stdout } = await fanmeter(["meter", folder, "--by", "command", "--format", "csv"]);
	const [names, values] = stdout.split(/\r?\n/).map((line) => line.split(","));
	expect(Object.fromEntries(names.map((name, at) => [name, values[at]]))).toMatchObject({
		key: "npm test",
		tokens: "2000",
		calls: "1",
	});
});

test("replies that log no usage are not said to lack a price", async () => {
	const silent = folderOf({
		"s.jsonl": [prompt("Go"), reply("m1", usage(0, 0), { content: [{ type: "text", text: "Done" }] })],
	});
	expect((await fanmeter(["advise", silent])).stdout).toContain("logged no usage");
});
