// Describes what a built checkout offers to programs. The same code describes a release and today's build.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export const STORED = join(import.meta.dirname, "../data/released");

/** Run in the folder of stored files. Each command's JSON is held to the release's, figures and all. */
export const JSON_COMMANDS = {
	report: ["report", "corpus.json"],
	"meter-cost-log": ["meter", "cost-log.jsonl"],
	"meter-events": ["meter", "events.jsonl"],
	"meter-stream-events": ["meter", "stream-events.jsonl"],
	trace: ["trace", "events.jsonl", "--touching", "*.txt"],
	floor: ["floor", "stream-events.jsonl", "cost-log.jsonl"],
	pack: ["pack", "stream-events.jsonl"],
	plan: ["plan", "slices.yaml", "--usd-per-minute", "0.5"],
	lenses: ["lenses", "reviews.jsonl"],
};

/** Each entry point's values, its classes' methods and its types. `isWanted` spares the entry points that only a browser can load. */
export async function listExports(checkout, isWanted = () => true) {
	const names = {};
	for (const folder of readdirSync(join(checkout, "packages")).map((name) => join(checkout, "packages", name))) {
		const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
		for (const [path, target] of Object.entries(manifest.exports)) {
			const entry = manifest.name + path.slice(1);
			if (!isWanted(entry)) continue;
			const importable = target.types && !path.endsWith("worker");
			const module = importable ? await import(pathToFileURL(join(folder, target.default))) : {};
			const types = importable ? declaredNames(join(folder, target.types)).filter((name) => !(name in module)) : [];
			names[entry] = [
				...Object.entries(module).flatMap(([name, value]) => [name, ...methodNames(value).map((m) => `${name}#${m}`)]),
				...types.map((name) => `type ${name}`),
			].sort();
		}
	}
	return names;
}

function methodNames(value) {
	return Object.getOwnPropertyNames(value?.prototype ?? {}).filter((name) => name !== "constructor");
}

function declaredNames(file) {
	const text = readFileSync(file, "utf8");
	const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(
		([, list]) => list.match(/\w+(?=\s*(,|$))/g) ?? [],
	);
	const declared = [...text.matchAll(/^export (?:interface|type) (\w+)/gm)].map(([, name]) => name);
	const passedOn = [...text.matchAll(/^export \* from "(.*)\.js"/gm)].map(([, path]) =>
		join(dirname(file), `${path}.d.ts`),
	);
	return [...listed, ...declared, ...passedOn.flatMap(declaredNames)];
}

export function listCommands(help) {
	return [...help.matchAll(/^ {2}([a-z][a-z-]*) /gm)].map(([, name]) => name).filter((name) => name !== "help");
}

/** A command's flags, and each choice that one takes, from its help. */
export function listFlags(help) {
	return help
		.split(/\n {2}(?=-)/)
		.slice(1)
		.flatMap((entry) => {
			const flags = /^(-\w, )?--[\w-]+/.exec(entry)[0].split(", ");
			const choices = /choices:\s+((?:"[^"]*",?\s*)+)/.exec(entry)?.[1].match(/"[^"]*"/g) ?? [];
			return [...flags, ...choices.map((choice) => `${flags.at(-1)} ${JSON.parse(choice)}`)];
		});
}
