// Tries everything that a user can install, with plain npm and outside the checkout.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkGitInstall } from "./git-install.js";
import { checkTarballs } from "./tarballs.js";

const scratch = mkdtempSync(join(tmpdir(), "fanmeter-install-"));
const outcomes = await Promise.allSettled([
	checkTarballs(join(scratch, "tarballs")),
	checkGitInstall(join(scratch, "git")),
]);
rmSync(scratch, { recursive: true, force: true });

for (const outcome of outcomes) {
	if (outcome.status === "fulfilled") continue;
	console.error(`FAILED: ${outcome.reason.message}`);
	process.exitCode = 1;
}
