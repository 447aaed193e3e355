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
