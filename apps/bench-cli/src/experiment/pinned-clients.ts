import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Program } from "@fanmeter/experiment/options";
import { printNotice } from "../output/text.js";
import { isInClone } from "./command-line.js";

/** In a clone of the repository, its top, seen from the bundle's folder. */
export const CLONE = fileURLToPath(new URL("../../..", import.meta.url));

const CLIENTS: Record<Program, { title: string; part: string; program: string }> = {
	claude: {
		title: "Claude Code (310 MB)",
		part: "claude-code",
		program: `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
	},
	codex: { title: "Codex (400 MB)", part: "codex", program: "@openai/codex/bin/codex.js" },
};

/** Where a clone keeps the client that its simulated runs drive. Its npm scripts install that client on first use. */
export function findPinnedClient(name: Program): string {
	const { title, part, program } = CLIENTS[name];
	const path = join(CLONE, "tools", part, "node_modules", program);
	if (!isInClone()) return path;
	if (!existsSync(path)) printNotice(`Installing ${title} in this clone, for simulated runs. This happens once.`);
	// All that it prints goes to stderr, since stdout carries the report.
	const { status } = spawnSync(process.execPath, ["scripts/setup.js", part], { cwd: CLONE, stdio: ["ignore", 2, 2] });
	if (status !== 0) printNotice(`warning: ${title} could not be installed. npm run setup:all tries again.`);
	return path;
}
