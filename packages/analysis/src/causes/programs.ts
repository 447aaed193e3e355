const words = (list: string): Set<string> => new Set(list.split(" "));

/** These run what follows them. */
const WRAPPERS = words("sudo time timeout env nice nohup command exec xargs if then else while do ! {");
const WRAPPERS_ARGUMENT = /^(\w+=|-|\d+[smh]?$)/;
/** Those that take the next word. */
const WRAPPERS_OPTIONS = words("-u -g -I -s");
/** These only set the scene, or label and trim what the others print. */
const INCIDENTAL = words(
	"cd pushd popd source . export set unset echo printf true : sleep pwd test [ [[ for done fi } sort uniq cut tr column",
);
const SHELLS = words("sh bash zsh dash");
const READERS = words("cat bat head tail nl less more sed awk jq Get-Content");
/** Their first operand is a script, and no file. */
const SCRIPTED = words("sed awk jq");
const SEARCHERS = words("rg grep egrep fgrep ag ack find fd ls tree wc Select-String Get-ChildItem");
/** After `run` or `exec`, these name a script or another program. */
const RUNNERS = words("npm pnpm yarn bun mise uv poetry bundle");
const WITH_SUBCOMMANDS = new Set([
	...RUNNERS,
	...words(
		"git gh jj npx bunx deno go cargo make just rake rails mix pip pip3 dotnet swift flutter mvn gradle gradlew",
	),
	...words("docker podman kubectl helm terraform aws gcloud az brew apt apt-get systemctl composer"),
]);
/** Options that take the next word, among those that can stand before a subcommand. */
const VALUED_OPTIONS = words("-C -c -f -n -R --filter --prefix --cwd --dir --repo --namespace --context --profile");

const NAME = /^[A-Za-z][\w.:+-]{0,39}$/;

export type Program =
	| { role: "incidental" | "search" | "unknown" | "other"; name: string; operands: string[] }
	| { role: "read" | "edit"; name: string; operands: string[]; files: string[] }
	| { role: "shell"; script: string };

/** What one step of a command line does. Its name never holds an argument. */
export function readProgram(all: string[]): Program {
	const start = all.findIndex(
		(word, at) =>
			!WRAPPERS.has(word) && !WRAPPERS_ARGUMENT.test(word) && !(at > 0 && WRAPPERS_OPTIONS.has(all[at - 1] as string)),
	);
	if (start < 0 || all.at(-1) === "]]") return { role: "incidental", name: "shell", operands: [] };
	const path = all[start] as string;
	const rest = all.slice(start + 1);
	const program = path.slice(path.lastIndexOf("/") + 1);
	const operands = rest.filter((word) => !word.startsWith("-"));
	const name = NAME.test(program) ? program : "shell";
	if (INCIDENTAL.has(program)) return { role: "incidental", name, operands };
	if (SHELLS.has(program) && rest.some((word) => /^-\w*c$/.test(word)))
		return { role: "shell", script: operands[0] ?? "" };
	if (READERS.has(program)) {
		const files = operands.slice(SCRIPTED.has(program) ? 1 : 0).filter((word) => !/^\+?\d*$/.test(word));
		const edits = program === "sed" && rest.some((word) => /^(-[a-zA-Z]*i|--in-place)/.test(word));
		// BSD's sed takes an empty suffix before its script.
		return { role: edits ? "edit" : "read", name, operands, files: operands[0] === "" ? files.slice(1) : files };
	}
	if (SEARCHERS.has(program)) return { role: changesFinds(rest) ? "other" : "search", name, operands };
	if (!WITH_SUBCOMMANDS.has(program)) return { role: program === path ? "unknown" : "other", name, operands };
	const full = nameSubcommand(program, rest);
	return { role: full === "git grep" || full === "git ls-files" ? "search" : "other", name: full, operands };
}

function changesFinds(rest: string[]): boolean {
	const run = rest[rest.findIndex((word) => word.startsWith("-exec")) + 1] ?? "";
	const runs = rest.some((word) => word.startsWith("-exec")) && !READERS.has(run) && !SEARCHERS.has(run);
	return runs || rest.includes("-delete");
}

function nameSubcommand(program: string, rest: string[]): string {
	const [first = "", second = ""] = rest.filter(
		(word, at) => !word.startsWith("-") && !VALUED_OPTIONS.has(rest[at - 1] ?? ""),
	);
	if (!NAME.test(first)) return program;
	const runs = RUNNERS.has(program) && (first === "run" || first === "exec") && NAME.test(second);
	return runs ? `${program} ${first} ${second}` : `${program} ${first}`;
}
