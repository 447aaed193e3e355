import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { asUser, npmInstall, passed, REPOSITORY } from "./project.js";

/** Data, style sheets, and scripts that run as soon as a thread or a browser loads them. */
const NOT_FOR_NODE = /\.(json|css)$|worker$|\/app$/;

interface Library {
	folder: string;
	entryPoints: string[];
	example: string;
	/** Other people's packages that the example imports, at the versions that we test with. */
	exampleNeeds: string[];
}

/** In a project that has the tarballs: every entry point imports with types, and every README's first example runs. */
export async function checkLibraries(project: string): Promise<void> {
	const libraries = readdirSync(join(REPOSITORY, "packages")).map(readLibrary);
	await npmInstall(project, [...new Set(libraries.flatMap(({ exampleNeeds }) => exampleNeeds)), "@types/node@20"]);

	const entryPoints = libraries.flatMap((library) => library.entryPoints);
	writeFileSync(
		join(project, "imports.ts"),
		entryPoints.map((name, index) => `export * as entry${index} from "${name}";\n`).join(""),
	);
	const tsc = join(REPOSITORY, "node_modules/.bin/tsc");
	await execa(tsc, ["--strict", "--module", "nodenext", "--types", "node", "--skipLibCheck", "imports.ts"], {
		cwd: project,
	});
	await execa(process.execPath, ["imports.js"], asUser(project));
	passed(`${entryPoints.length} entry points import with types`);

	for (const { folder, example } of libraries) {
		writeFileSync(join(project, `${folder}.mjs`), example);
		const { stdout } = await execa(process.execPath, [`${folder}.mjs`], asUser(project));
		assert.ok(stdout, `the example in packages/${folder}/README.md printed nothing`);
	}
	passed(`${libraries.length} README examples run`);
}

function readLibrary(folder: string): Library {
	const read = (file: string): string => readFileSync(join(REPOSITORY, "packages", folder, file), "utf8");
	const manifest = JSON.parse(read("package.json"));
	const example = /^```js\n(.*?)^```/ms.exec(read("README.md"))?.[1];
	assert.ok(example, `packages/${folder}/README.md has no js example`);
	const versions: Record<string, string> = { ...manifest.dependencies, ...manifest.devDependencies };
	return {
		folder,
		entryPoints: Object.keys(manifest.exports)
			.filter((path) => !NOT_FOR_NODE.test(path))
			.map((path) => manifest.name + path.slice(1)),
		example,
		exampleNeeds: Object.entries(versions)
			.filter(([name]) => !name.startsWith("@fanmeter/") && example.includes(`from "${name}`))
			.map(([name, version]) => `${name}@${version}`),
	};
}
