import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Machine, SourceName } from "../sources/source.js";
import { SOURCES } from "../sources/sources.js";
import { isWanted } from "./find-files.js";

export interface FoundHistory {
	source: SourceName;
	/** The client's name for people. */
	label: string;
	/** Its folders and files that hold something. */
	paths: string[];
	/** Where its history is most often kept on this machine. */
	usual: string;
}

export const SOURCE_NAMES: readonly SourceName[] = /* @__PURE__ */ SOURCES.map(({ name }) => name);

/** Where each client that fanmeter reads keeps its history. A client with none has no paths. */
export function findHistories(machine: Machine): FoundHistory[] {
	return SOURCES.map((source) => {
		const locations = [...new Set(source.locations(machine))];
		return {
			source: source.name,
			label: source.label,
			paths: locations.filter(holdsHistory),
			usual: locations[0] ?? "",
		};
	});
}

/** A place that cannot be looked into counts, so that the scan says why. */
function holdsHistory(path: string): boolean {
	try {
		if (!statSync(path).isDirectory()) return true;
		return readdirSync(path, { withFileTypes: true }).some((entry) => {
			const inner = join(path, entry.name);
			return entry.isDirectory() ? holdsHistory(inner) : entry.isSymbolicLink() || isWanted(inner);
		});
	} catch (error) {
		return !/^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? "");
	}
}
