import { expect, test } from "vitest";
import { fileTools } from "../../src/mcp/file-tools.js";
import { makeProject } from "./project.js";

const root = makeProject();

async function call(name, input) {
	const tool = fileTools(root)[name];
	return tool.execute(tool.inputSchema.parse(input), { signal: new AbortController().signal });
}

test.each([
	{ tool: "read_file", input: { path: "src/port.ts" }, want: "1\t// The port\n2\texport const PORT = 8443;" },
	{ tool: "read_file", input: { path: `${root}/src/port.ts`, first_line: 2 }, want: "2\texport const PORT = 8443;" },
	{ tool: "list_files", input: {}, want: ".gitignore\nlong.txt\nsrc/[id]/page.ts\nsrc/port.ts" },
	{ tool: "list_files", input: { path: "src/[id]", name: "*.ts" }, want: "src/[id]/page.ts" },
	{ tool: "search", input: { pattern: "PORT" }, want: "src/port.ts:2: export const PORT = 8443;" },
	{ tool: "search", input: { pattern: "hidden" }, want: "No matches." },
])("$tool of $input", async ({ tool, input, want }) => {
	expect(await call(tool, input)).toBe(want);
});

test("a long file says how to read on", async () => {
	expect(await call("read_file", { path: "long.txt" })).toMatch(/1200 lines. Go on with first_line 1001.$/);
});

test.each([
	{ tool: "read_file", input: { path: "../app-private/notes.txt" }, error: /outside/ },
	{ tool: "read_file", input: { path: `${root}-private/notes.txt` }, error: /outside/ },
	{ tool: "read_file", input: { path: "linked.txt" }, error: /outside/ },
	{ tool: "read_file", input: { path: "linked/notes.txt" }, error: /outside/ },
	{ tool: "search", input: { pattern: ".", path: "linked" }, error: /outside/ },
	{ tool: "list_files", input: { path: ".." }, error: /outside/ },
	{ tool: "list_files", input: { name: "../*" }, error: /no folder in it/ },
	{ tool: "read_file", input: { path: ".env" }, error: /secrets/ },
	{ tool: "read_file", input: { path: "settings.txt" }, error: /secrets/ },
	{ tool: "search", input: { pattern: "^(a+)+$", path: "long.txt" }, error: /timed out/ },
])("$tool refuses $input", async ({ tool, input, error }) => {
	await expect(call(tool, input)).rejects.toThrow(error);
});
