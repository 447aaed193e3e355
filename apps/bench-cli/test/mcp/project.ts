import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempDir } from "../cli.js";

/** A project beside a folder that it links to, and that nobody may read through it. */
export function makeProject() {
	const folder = tempDir();
	const files = {
		"app/src/port.ts": "// The port\r\nexport const PORT = 8443;\r\n",
		"app/src/[id]/page.ts": "export const PAGE = 1;\n",
		"app/build/port.js": "PORT = 0;\n",
		"app/.gitignore": "build\n",
		"app/.env": "PORT=hidden\n",
		"app/long.txt": `${"a".repeat(40)}!\n`.repeat(1200),
		"app-private/notes.txt": "PORT hidden\n",
	};
	for (const [path, text] of Object.entries(files)) {
		mkdirSync(dirname(join(folder, path)), { recursive: true });
		writeFileSync(join(folder, path), text);
	}
	const root = join(folder, "app");
	symlinkSync("../app-private", join(root, "linked"));
	symlinkSync("../app-private/notes.txt", join(root, "linked.txt"));
	symlinkSync(".env", join(root, "settings.txt"));
	return root;
}

/** A subagent that reads the file that its task names, and reports it. */
export function readAndReport({ prompt, toolResults }) {
	if (toolResults.length > 0) return { text: `Found: ${toolResults[0].text}` };
	return { toolCalls: [{ name: "read_file", input: { path: /Read (\S+)/.exec(prompt)[1] } }] };
}
