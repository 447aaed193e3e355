import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readDataFile } from "../data-file.js";
import { ExperimentError } from "../error.js";

export interface ProjectCommands {
	/** The word `{tests}` in it becomes the commit's test files. */
	test: string[];
	setup: string[] | undefined;
}

const BY_MANIFEST = [
	{ files: ["package.json"], test: ["npm", "test"] },
	{
		files: ["pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini"],
		test: ["python3", "-m", "pytest", "-q"],
	},
	{ files: ["go.mod"], test: ["go", "test", "./..."] },
	{ files: ["Cargo.toml"], test: ["cargo", "test"] },
	{ files: ["Makefile"], test: ["make", "test"] },
];

const INSTALLS = {
	"pnpm-lock.yaml": ["pnpm", "install", "--frozen-lockfile"],
	"yarn.lock": ["yarn", "install", "--frozen-lockfile"],
	"package-lock.json": ["npm", "ci"],
	"package.json": ["npm", "install"],
};

const packages = z.record(z.string(), z.unknown()).optional();
const manifestSchema = z.object({
	dependencies: packages,
	devDependencies: packages,
	workspaces: z.unknown().optional(),
});

/** Fills in what was not given, by the project's manifest. */
export async function guessCommands(repository: string, given: Partial<ProjectCommands>): Promise<ProjectCommands> {
	const has = (file: string): boolean => existsSync(join(repository, file));
	const test = given.test ?? BY_MANIFEST.find(({ files }) => files.some(has))?.test;
	if (!test)
		throw new ExperimentError(
			"bad-option",
			`Nothing in ${repository} tells how its tests are run. Give the command, as in --test 'npm test'.`,
		);
	if (given.setup || !has("package.json")) return { test, setup: given.setup };
	const manifest = await readDataFile(join(repository, "package.json"), manifestSchema, "a package manifest");
	const needsPackages = Object.values(manifest).some((list) => Object.keys(list ?? {}).length > 0);
	return { test, setup: needsPackages ? Object.entries(INSTALLS).find(([file]) => has(file))?.[1] : undefined };
}
