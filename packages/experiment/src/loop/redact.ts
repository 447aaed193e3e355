import type { Environment } from "../options.js";
import { SECRET_NAME } from "../process/environment.js";

const SEPARATOR = String.raw`[/\\]`;
const ROOTED_PATH = new RegExp(
	// After a colon, two slashes start a URL, and one a path, as in PATH=/bin:/opt/bin.
	String.raw`(?<![\w./\\~*])(?!(?<=:)//)(?:~|[A-Za-z]:)?(?:${SEPARATOR}+[^\s/\\"'\x60,;:|&<>()]+)+${SEPARATOR}?`,
	"g",
);

/** Cuts each absolute path to its last name. `folders` are known ones, which may hold spaces. */
export function redact(text: string, folders: string[]): string {
	const known = folders.filter((folder) => folder.length > 1);
	return known
		.reduce((rest, folder) => rest.replaceAll(folder, "/."), text.replaceAll("file:///", "/"))
		.replace(ROOTED_PATH, lastName);
}

export function lastName(path: string): string {
	return path.split(/[/\\]/).findLast(Boolean) ?? "";
}

const SECRET_SHAPES = /\bsk-[\w-]{12,}|(?<=:\/\/)[^\s/@:]+:[^\s/@]+(?=@)|(?<=\bBearer )[\w.~+/=-]{12,}/g;
const SHORTEST_SECRET = 8;

/** An error, a reply or a command may repeat a key. The corpus is for sharing, so none stays in it. */
export function withoutSecrets(text: string, environments: Environment[]): string {
	const secrets = environments
		.flatMap((env) => Object.entries(env))
		// A list of headers holds a secret after each colon.
		.flatMap(([name, value = ""]) => (SECRET_NAME.test(name) ? [value, ...value.split(/\n|: /)] : []))
		.filter((value) => value.length >= SHORTEST_SECRET);
	return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text).replace(SECRET_SHAPES, "[secret]");
}
