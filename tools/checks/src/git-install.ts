import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { tryCli } from "./programs.js";
import { createProject, npmInstall, passed, REPOSITORY, refuseHeavyDownloads } from "./project.js";

/** Installs the last commit, so changes that are not committed are not tried. */
export async function checkGitInstall(project: string): Promise<void> {
	createProject(project);
	const { stdout: commit } = await execa("git", ["rev-parse", "HEAD"], { cwd: REPOSITORY });
	// npm deletes the clone that it builds in, so an empty store is the record of what that build downloaded.
	const store = join(project, "store");
	await npmInstall(project, [`git+${pathToFileURL(REPOSITORY)}#${commit}`], { PNPM_HOME: store });
	refuseHeavyDownloads(readdirSync(store, { recursive: true, encoding: "utf8" }), "The install from git");
	await tryCli(project);
	passed("fanmeter runs from a git install");
}
