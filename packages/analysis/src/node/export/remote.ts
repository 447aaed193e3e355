import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";

/** What a folder is in everyone's clone: its repository's remote, and its path within that. Null where git does not say. */
export function findRemotePlace(folder: string): string | null {
	// A history may name another machine's share, which is not for us to reach.
	if (!isAbsolute(folder) || /^[/\\]{2}/.test(folder)) return null;
	try {
		for (let root = folder; root !== dirname(root); root = dirname(root)) {
			const config = findConfig(root);
			if (!config) continue;
			const url = chooseRemote(readFileSync(config, "utf8"));
			return url ? `${spellRemote(url, root)} ${relative(root, folder).replaceAll("\\", "/")}` : null;
		}
	} catch {
		// A folder that cannot be looked into goes by its path.
	}
	return null;
}

/** A submodule's `.git` is a file that points to its real one. */
function findConfig(root: string): string | undefined {
	const git = join(root, ".git");
	const stats = statSync(git, { throwIfNoEntry: false });
	if (!stats?.isFile()) return stats && join(git, "config");
	return resolve(root, readFileSync(git, "utf8").replace("gitdir:", "").trim(), "config");
}

/** Where each person pushes to a fork of their own, `upstream` is what they share. */
function chooseRemote(config: string): string | undefined {
	const remotes = config.matchAll(/^\s*\[remote "(.+)"\][^[]*?^\s*url\s*=\s*"?([^"\r\n]+)/gm);
	const urls = new Map(Array.from(remotes, ([, name, url]) => [name, url?.trim()]));
	return urls.get("upstream") ?? urls.get("origin") ?? [...urls.values()][0];
}

/** The same over SSH and HTTPS, and whoever logs in. */
function spellRemote(url: string, root: string): string {
	const [, host, path] =
		/^\w+:\/\/(?:[^/]*@)?([^/:]*)(?::\d+)?(\/.*)$/.exec(url) ?? /^(?:[^/]*@)?([^/:]{2,}):(.+)$/.exec(url) ?? [];
	const whole = path === undefined ? resolve(root, url) : `${host}/${path.replace(/^\//, "")}`;
	return whole.replace(/(\.git)?\/*$/, "").toLowerCase();
}
