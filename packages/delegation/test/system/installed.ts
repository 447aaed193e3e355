import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll } from "vitest";
import { fromCondaForge, REPOSITORY, run } from "./programs.js";

const TOOLS = join(REPOSITORY, "node_modules/.bin");
const scratch = await mkdtemp(join(tmpdir(), "fanmeter-ai-sdk-"));
afterAll(() => rm(scratch, { recursive: true }));

const packed = join(scratch, "packed");
await run(join(TOOLS, "pnpm"), ["--filter-prod=@fanmeter/delegation...", "pack", `--pack-destination=${packed}`], {
	cwd: REPOSITORY,
});
const tarballs = (await readdir(packed)).map((name) => join(packed, name));

/** The first TypeScript example of a page of the manual. */
export async function readExample(page) {
	return /^```ts\n(.*?)^```/ms.exec(await readFile(join(REPOSITORY, "docs", page), "utf8"))[1];
}

/** A user's project with the tarballs and these packages, whose sources compile under strict TypeScript. */
export async function install({ leastNode, packages, sources }) {
	const isRecent = Number.parseInt(process.versions.node, 10) >= leastNode;
	const node = isRecent ? process.execPath : await fromCondaForge("node", `nodejs=${leastNode}`);
	const project = await mkdtemp(join(scratch, "project-"));
	const options = { cwd: project, env: { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH } };
	await writeFile(join(project, "package.json"), '{ "private": true, "type": "module" }');
	const flags = ["--no-audit", "--no-fund", "--prefer-offline", "--engine-strict", "--loglevel=error"];
	await run("npm", ["install", ...flags, ...tarballs, ...packages, "zod@4", `@types/node@${leastNode}`], options);
	for (const [name, text] of Object.entries(sources)) await writeFile(join(project, name), text);
	const strict = ["--strict", "--module", "nodenext", "--types", "node", "--skipLibCheck"];
	await run(join(TOOLS, "tsc"), [...strict, ...Object.keys(sources)], options).catch(({ stdout }) => {
		throw new Error(stdout);
	});
	return { node, project };
}
