import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

const CLAUDE = join(
	import.meta.dirname,
	`../../../../tools/claude-code/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
);

/** Runs the pinned Claude Code against a simulator. Its settings and its transcripts are those under `home`. */
export async function runClaude(args: string[], { url, home, cwd }: { url: string; home: string; cwd: string }) {
	const env = {
		PATH: "/usr/bin:/bin",
		HOME: home,
		ANTHROPIC_API_KEY: "simulated",
		ANTHROPIC_BASE_URL: url,
		CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
		DISABLE_AUTOUPDATER: "1",
	};
	const flags = ["--setting-sources", "user,project", "--permission-mode", "acceptEdits", "--allowedTools", "Agent"];
	const running = promisify(execFile)(CLAUDE, ["-p", ...args, ...flags], { cwd, env, maxBuffer: 2 ** 26 });
	running.child.stdin?.end();
	return (await running).stdout;
}
