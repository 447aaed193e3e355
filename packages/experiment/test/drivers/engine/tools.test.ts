import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { confinedTools } from "../../../src/drivers/engine/tools.js";
import { tempDir } from "../../temp-dir.js";

const parent = tempDir();
const root = join(parent, "work");
mkdirSync(root);
writeFileSync(join(parent, "work-secret"), "secret");
symlinkSync(parent, join(root, "up"));
symlinkSync(join(parent, "new"), join(root, "dangling"));

const tools = confinedTools(root, [["echo", "a b"], ["env"], ["false"]]);
const call = async (name, input) => tools[name].execute(input, { signal: new AbortController().signal });

test("files inside the folder can be written, listed and read", async () => {
	await call("Write", { file_path: "..new/notes.txt", content: "hello" });
	expect(await call("LS", { path: "..new" })).toEqual(["notes.txt"]);
	expect(await call("Read", { file_path: join(root, "..new/notes.txt") })).toBe("hello");
});

test.each(["../work-secret", join(parent, "work-secret"), "up/work-secret", "up/new/file", "dangling"])(
	"%s is out of reach",
	async (path) => {
		await expect(call("Read", { file_path: path })).rejects.toThrow(/outside|ENOENT/);
		await expect(call("Write", { file_path: path, content: "x" })).rejects.toThrow(/outside|ENOENT/);
		await expect(call("LS", { path })).rejects.toThrow(/outside|ENOENT/);
		expect(readdirSync(parent)).toEqual(["work", "work-secret"]);
	},
);

test("only the listed commands run, with no shell and no key", async () => {
	for (const provider of ["ANTHROPIC", "OPENAI", "GEMINI"]) vi.stubEnv(`${provider}_API_KEY`, "the-test-key");
	expect(await call("Bash", { command: 'echo "a b"' })).toBe("a b");
	expect((await call("Bash", { command: "env" })).includes("the-test-key")).toBe(false);
	await expect(call("Bash", { command: "false" })).rejects.toThrow("exit code 1");
	for (const command of ["echo a b", "env; ls", "env > out", "env ls", ""])
		await expect(call("Bash", { command })).rejects.toThrow("not allowed");
});
