import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { sep } from "node:path";
import { InputError } from "../limits.js";
import type { DocumentPart } from "../sources/source.js";
import { SOURCES } from "../sources/sources.js";
import { type Stamp, takeStamp } from "./stamps.js";
import { explainFailure, type Warning, warnUnreadable } from "./warnings.js";
import { findFileFormat } from "./whole-files.js";

export const EXPECTED =
	"Give a Claude Code transcript or JSON stream, another client's, a file of fanmeter events, an export, a cost log, OTLP JSON, or a folder of them";

export const LINES_FILE = /\.(jsonl|ndjson)$/i;

export interface FoundFile {
	path: string;
	size: number;
	stamp: Stamp | null;
	/** It stands for these of a document's sessions alone, and its size and stamp are theirs. */
	part?: Pick<DocumentPart, "name" | "sessions">;
}

export interface GivenPath {
	real: string;
	kind: "file" | "folder" | "pipe";
	/** Those that no earlier path led to. */
	files: FoundFile[];
}

/** Whether a folder's file is worth opening. */
export function isWanted(path: string): boolean {
	const named =
		LINES_FILE.test(path) ||
		SOURCES.some(({ compression, documents }) => compression?.named(path) || documents?.some((one) => one.named(path)));
	return named && !SOURCES.some((source) => source.ignores?.(path));
}

/** Lists each file once, by its real path, however many inputs and symbolic links lead to it. */
export class FileFinder {
	readonly warnings: Warning[] = [];
	readonly #seen = new Set<string>();
	readonly #now = Date.now();

	/** A path that the user gave: a folder's files, or one file of any name. */
	findGiven(path: string): GivenPath {
		try {
			const stats = statSync(path);
			// A pipe, such as the shell's <(...), has no real path.
			if (!stats.isFile() && !stats.isDirectory()) return { real: path, kind: "pipe", files: [] };
			const real = realpathSync.native(path);
			if (stats.isDirectory()) return { real, kind: "folder", files: this.#walk(real, [], true) };
			return { real, kind: "file", files: this.#isNew(real) ? [this.#describe(real, stats)] : [] };
		} catch (error) {
			throw new InputError("not_found", `Cannot read ${path}: ${explainFailure(error)}. ${EXPECTED}.`);
		}
	}

	/** Files and folders that need not exist. */
	findOptional(paths: string[]): FoundFile[] {
		const found: FoundFile[] = [];
		for (const path of new Set(paths)) if (!this.#seen.has(path) && existsSync(path)) this.#visit(path, found, true);
		return found;
	}

	#walk(folder: string, found: FoundFile[], isGiven = false): FoundFile[] {
		if (!this.#isNew(folder)) return found;
		this.#attempt(folder, () => {
			for (const entry of readdirSync(folder, { withFileTypes: true })) {
				const path = folder + sep + entry.name;
				if (entry.isDirectory()) this.#walk(path, found);
				else if (entry.isSymbolicLink()) this.#visit(path, found);
				else if (entry.isFile() && (isWanted(path) || (isGiven && findFileFormat(path))) && this.#isNew(path)) {
					this.#attempt(path, () => found.push(this.#describe(path, statSync(path))));
				}
			}
		});
		return found;
	}

	#visit(path: string, found: FoundFile[], optional = false): void {
		const visit = (): void => {
			const [real, stats] = [realpathSync.native(path), statSync(path)];
			if (stats.isDirectory()) this.#walk(real, found);
			else if (stats.isFile() && isWanted(path) && this.#isNew(real)) found.push(this.#describe(real, stats));
		};
		this.#attempt(path, visit, optional);
	}

	#describe(path: string, stats: Stats): FoundFile {
		return { path, size: stats.size, stamp: takeStamp(stats, this.#now) };
	}

	#attempt(path: string, action: () => void, optional = false): void {
		try {
			action();
		} catch (error) {
			const absent = /^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? "");
			if (!(optional && absent)) this.warnings.push(warnUnreadable(path, explainFailure(error)));
		}
	}

	#isNew(path: string): boolean {
		return this.#seen.size < this.#seen.add(path).size;
	}
}
