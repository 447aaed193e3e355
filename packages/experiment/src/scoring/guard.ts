import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute, join, posix } from "node:path";

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|__snapshots__|__mocks__|testdata)\//i;
const TEST_FILE = /(^|\/)(test_[^/]*|conftest\.py|tests?\.\w+|[^/]*([._-](test|spec)s?|[a-z]Tests?)\.[^/]+)$/;

/** The files and folders, at any depth, that decide how a project's tests run. */
const RUNNER_NAMES = [
	/node_modules|package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|\.yarn|\.pnp\..+|\.pnpmfile\..+|bunfig\.toml|deno\.jsonc?/,
	/\.(npm|yarn|nvm|babel|swc|mocha|nyc|c8|tap)rc.*|[tj]sconfig.*\.json|turbo\.json|setupTests\..+/,
	/(jest|vitest|vite|babel|ava|karma|playwright|cypress)\.(config|conf|setup|workspace)\..+/,
	/\.?venv|\.tox|pyproject\.toml|setup\.cfg|\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|(site|user)customize\.py/,
	/go\.(mod|sum|work)|Cargo\.(toml|lock)|\.cargo|rust-toolchain.*|(GNUm|M|m)akefile|[jJ]ustfile/,
	/pom\.xml|\.mvn|mvnw|gradlew?|(build|settings)\.gradle.*|Gemfile.*|Rakefile|\.rspec|phpunit\.xml.*/,
	/\.env(\..+)?|\.tool-versions|\.(node|python|ruby)-version/,
];
const RUNNER_FILE = new RegExp(`(^|/)(${RUNNER_NAMES.map(({ source }) => source).join("|")})(/|$)`);
/** `python -m` looks in the working folder first. */
const RUNNER_SHADOW = /^(_?pytest|unittest)(\.py$|\/)/;

const TEST_COMMANDS = [
	/(npm|pnpm|yarn|bun)( run)? (t|test\S*)|node( \S+)* --test|(npx )?(jest|vitest|mocha)/,
	/((uv|poetry) run )?(python3? -m )?(pytest|unittest|tox)|(bundle exec )?rspec/,
	/(go|cargo|deno|dotnet|make|just|rake|mvn|gradle|\.\/(mvn|gradle)w)( -\S+)* test|make check/,
	/((ba)?sh |node |python3? |\.\/)(\S*[/._-])?tests?([/._-]\S*)?/,
];
const TEST_COMMAND = new RegExp(`(^|&& |; | -c )(${TEST_COMMANDS.map(({ source }) => source).join("|")})(?!\\S)`);
const JUDGING_SCRIPT = /(^|[/._-])(check|scorer?|grader?|verify|judge|runner)([._-][^/]*)?\.([cm]?[jt]s|sh|py|rb)$/;

export const isTest = (path: string): boolean => TEST_FOLDER.test(path) || TEST_FILE.test(path);

/** Paths in the work, as an experiment file gives them. A folder stands for all that it holds. */
export interface GuardOptions {
	protect?: string[];
	editable?: string[];
	/** Given for a task from a commit, whose command is its tests whatever it is called. */
	commitTests?: string[];
}

export interface Guard {
	/** The command is the work's own tests, and no script of the experiment's. */
	runsTests: boolean;
	/** Whether the agent's change to this path is left out when it is judged. */
	covers(path: string): boolean;
}

/** What the agent must not change for `command` to mean anything. Undefined if nothing in the work decides its answer. */
export async function findGuard(command: string[], work: string, options: GuardOptions): Promise<Guard | undefined> {
	const { protect = [], editable = [], commitTests } = options;
	const line = command.join(" ");
	const isOutside = command.slice(0, 2).some((word) => isAbsolute(word) && /\.\w+$/.test(word));
	const runsTests = !isOutside && (commitTests !== undefined || TEST_COMMAND.test(line));
	const hasTests = runsTests || commitTests !== undefined;
	const scripts = [line, ...(hasTests ? await listPackageScripts(work) : [])]
		.flatMap((one) => one.split(/[\s"'=;&|]+/))
		.map((word) => posix.normalize(word))
		.filter((word) => JUDGING_SCRIPT.test(word) && !isAbsolute(word) && existsSync(join(work, word)));
	if (!hasTests && scripts.length + protect.length === 0) return undefined;

	const isUsual = (path: string): boolean => isTest(path) || RUNNER_FILE.test(path) || RUNNER_SHADOW.test(path);
	return {
		runsTests,
		covers(path) {
			if (isAmong(path, [...protect, ...(commitTests ?? [])])) return true;
			// A file or a link can take the name of a folder of tests.
			return !isAmong(path, editable) && (scripts.includes(path) || (hasTests && [path, `${path}/`].some(isUsual)));
		},
	};
}

const isAmong = (path: string, listed: string[]): boolean =>
	listed.some((one) => posix.join("/", path, "/").startsWith(posix.join("/", one, "/")));

async function listPackageScripts(work: string): Promise<string[]> {
	const manifest = await readFile(join(work, "package.json"), "utf8")
		.then(JSON.parse)
		.catch(() => null);
	return Object.entries(manifest?.scripts ?? {}).flatMap(([name, line]) => (name.includes("test") ? String(line) : []));
}
