import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterAll } from "vitest";

export const CLI = fileURLToPath(new URL("../bin/fanmeter.js", import.meta.url));
export const CLAUDE = join(
	import.meta.dirname,
	`../../../tools/claude-code/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
);

const scratch = mkdtempSync(join(tmpdir(), "fanmeter-test-"));
// A hook's work in the background may still be writing.
afterAll(() => rm(scratch, { recursive: true, force: true, maxRetries: 10 }));

export const tempDir = () => mkdtempSync(join(scratch, "dir-"));

/** Runs the built CLI with a new HOME, and none of the caller's settings or keys. */
export function fanmeter(args, { env = {}, ...options } = {}) {
	const home = tempDir();
	return execa(process.execPath, [CLI, ...args], {
		cwd: home,
		reject: false,
		extendEnv: false,
		env: { HOME: home, TZ: "UTC", PATH: "/usr/bin:/bin", ...env },
		...options,
	});
}
