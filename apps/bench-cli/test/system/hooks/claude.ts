import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { CLAUDE, CLI, tempDir } from "../../cli.js";

/** The pinned Claude Code against a simulator, with the built CLI on its PATH as `fanmeter`. */
export function claude(args, { url, cwd = tempDir(), env = {}, input = "" }) {
	const bin = tempDir();
	writeFileSync(join(bin, "fanmeter"), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, { mode: 0o755 });
	const bare = {
		PATH: `${bin}:/usr/bin:/bin`,
		HOME: tempDir(),
		ANTHROPIC_API_KEY: "none",
		ANTHROPIC_BASE_URL: url,
		ANTHROPIC_MODEL: "claude-opus-4-6",
		CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
		DISABLE_AUTOUPDATER: "1",
	};
	return execa(CLAUDE, args, { cwd, env: { ...bare, ...env }, extendEnv: false, input });
}
