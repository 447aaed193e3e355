import { resolve } from "node:path";
import { hashName, hashProject } from "@fanmeter/analysis/export";
import { findKey } from "../export/key.js";

/** The ways in which a project that the user names may be stored: as given, as a whole path, or hashed in an export. */
export function spellProject(given: string): string[] {
	const path = /^\.|[\\/]/.test(given) ? resolve(given) : undefined;
	const key = findKey();
	if (!key) return [given, path ?? given];
	if (!path) return [given, hashName(given, key)];
	const { project, repository } = hashProject({ project: path }, key);
	return [given, path, ...[project, repository].filter((hashed) => typeof hashed === "string")];
}
