import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { execa } from "execa";
import { checkLibraries } from "./libraries.js";
import { tryCli, tryServer } from "./programs.js";
import { createProject, npmInstall, passed, REPOSITORY, refuseHeavyDownloads } from "./project.js";

/** The packages are ESM only. */
const COMMONJS_RESOLUTIONS = ["node10", "node16-cjs"];

export async function checkTarballs(project: string): Promise<void> {
	createProject(project);
	const packed = join(project, "packed");
	await execa("npm", ["run", "pack", "--", packed], { cwd: REPOSITORY });
	const tarballs = readdirSync(packed).map((name) => join(packed, name));
	for (const tarball of tarballs) await lintTarball(tarball);
	passed(`publint and are-the-types-wrong accept ${tarballs.length} tarballs`);

	await npmInstall(project, tarballs);
	const lock = JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8"));
	refuseHeavyDownloads(Object.keys(lock.packages), "The tarballs' install");
	await tryCli(project);
	passed("fanmeter runs from its tarball");
	await tryServer(project);
	passed("fanmeter-server answers from its tarball");
	await checkLibraries(project);
}

async function lintTarball(tarball: string): Promise<void> {
	await execa("publint", ["--strict", tarball], { preferLocal: true });
	// The apps are programs, with no types to get wrong.
	if (/fanmeter-(\d|chat-server)[^/]*$/.test(tarball)) return;
	const contents = createPackageFromTarballData(readFileSync(tarball));
	// A style sheet has no types.
	const analysis = await checkPackage(contents, { excludeEntrypoints: [/\.css$/] });
	assert.ok(analysis.types, `${tarball} has no types`);
	const problems = analysis.problems.filter(
		(problem) => !("resolutionKind" in problem && COMMONJS_RESOLUTIONS.includes(problem.resolutionKind)),
	);
	assert.deepEqual(problems, []);
}
