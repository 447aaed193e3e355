import { basename, resolve } from "node:path";
import { hashName } from "@fanmeter/analysis/export";
import { findKey } from "../export/key.js";

/** The ways in which a project that the user names may be stored: as given, as a whole path, or hashed in an export. */
export function spellProject(given: string): string[] {
	const name = /^\.|[\\/]/.test(given) ? resolve(given) : given;
	const key = findKey();
	return [given, name, ...(key ? [hashName(basename(name), key)] : [])];
}
