import { expect, test } from "vitest";
import { findGuard } from "../../src/scoring/guard.js";
import { writeFiles } from "../helpers.js";

const work = writeFiles({
	"package.json": { scripts: { test: "node ./tools/runner.js src/app.js" } },
	...Object.fromEntries(["tools/runner.js", "src/app.js", "check.sh", "score.txt"].map((path) => [path, ""])),
});
const guardOf = (line, options = {}) => findGuard(line.split(" "), work, options);

test.each([
	...[
		"test/a.js",
		"tests",
		"src/a.spec.ts",
		"conftest.py",
		"tools/runner.js",
		"package.json",
		"web/package.json",
		".npmrc",
	],
	...[
		"node_modules/.bin/node",
		"vitest.config.ts",
		"pytest.ini",
		"pytest.py",
		"GNUmakefile",
		".cargo/config.toml",
		".env.test",
	],
])("under a test command, %s is guarded", async (path) => expect((await guardOf("npm test")).covers(path)).toBe(true));

test.each(["src/app.js", "src/latest.js", "src/app.config.js", "src/pytest.py", "check.sh", "README.md"])(
	"%s is the agent's to change",
	async (path) => expect((await guardOf("npm test")).covers(path)).toBe(false),
);

test.each([
	...["npm run test:unit", "python3 -m pytest -q", "go test ./...", "make test", "node --test", "sh test.sh"].map(
		(line) => [line, true],
	),
	...["./run-tests.sh", "node test/all.js", "sh -c cd web && yarn test"].map((line) => [line, true]),
	...["test -f tests/new.js", "grep -q x package.json", "cat score.txt", "node src/app.js", "node /evals/test.js"].map(
		(line) => [line, undefined],
	),
	["sh check.sh", false],
])("%s runs the work's tests: %s", async (line, want) => expect((await guardOf(line))?.runsTests).toBe(want));

test("a script in the work guards itself alone, and a file's lists add to a guard and take from it", async () => {
	const paths = ["check.sh", "test/a.js", "package.json", "data/a.txt"];
	const covered = async (line, options) => paths.filter((await guardOf(line, options)).covers);
	expect(await covered("sh check.sh")).toEqual(["check.sh"]);
	expect(await covered("npm test", { protect: ["data/"], editable: ["./test"] })).toEqual([
		"package.json",
		"data/a.txt",
	]);
	expect(await covered("true", { commitTests: ["test/a.js"], editable: ["test", "package.json"] })).toEqual([
		"test/a.js",
	]);
});
