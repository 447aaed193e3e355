import { delimiter } from "node:path";
import type { Environment } from "../options.js";
import { folderPattern, isInside } from "../paths.js";

export const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|HEADERS|AUTHORIZATION/i;

/** These tell where fanmeter was started, which is where its results go by default. */
const STARTING_PLACE = /^(_|PWD|OLDPWD|INIT_CWD|GITHUB_WORKSPACE|npm_(config_local_prefix|package_json))$/;
/** A client cannot sign in without these. */
const NEEDED = /^(HOME|\w+_CONFIG_DIR)$/;

/** The environment without the variables, and the parts of the PATH, that lead to any of `folders`. */
export function withoutPathsTo(folders: string[], { PATH = "", ...env }: Environment): Environment {
	const patterns = folders.map((folder) => new RegExp(folderPattern(folder)));
	const leadsThere = ([name, value = ""]: [string, string | undefined]): boolean =>
		STARTING_PLACE.test(name) || (!NEEDED.test(name) && patterns.some((pattern) => pattern.test(value)));
	const places = PATH.split(delimiter).filter(
		(place) => !place.startsWith("/") || !folders.some((folder) => isInside(place, folder)),
	);
	return {
		...Object.fromEntries(Object.entries(env).filter((entry) => !leadsThere(entry))),
		PATH: places.join(delimiter),
	};
}

export function withoutSecretVariables(env: Environment): Environment {
	return Object.fromEntries(Object.entries(env).filter(([name]) => !SECRET_NAME.test(name)));
}
