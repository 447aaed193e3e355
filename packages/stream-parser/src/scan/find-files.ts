import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { agentOfFile } from "../digest/file-digester.js";
import { InputError } from "../limits.js";
import { causeOf } from "./read-file.js";
import { type Stamp, stampOf } from "./stamps.js";
import { unreadable, type Warning } from "./warnings.js";

export const EXPECTED =
	"Give a Claude Code transcript or stream-json output, a file of fanmeter events, a cost log, or a folder of .jsonl files";

const LINES_FILE = /\.(jsonl|ndjson)$/i;

export interface FoundFile {
	path: string;
	size: number;
	stamp: Stamp | null;
}

/** Lists each file once, by its real path, however many inputs and symbolic links lead to it. */
export class FileFinder {
	readonly warnings: Warning[] = [];
	readonly #seen = new Set<string>();
	readonly #now = Date.now();

	/** A path that the user gave: a folder's files, or one file of any name. */
	given(path: string): { real: string; isFolder: boolean; files: FoundFile[] } {
		try {
			const stats = statSync(path);
			// A pipe, such as the shell's <(...), has no real path.
			const real = stats.isFile() || stats.isDirectory() ? realpathSync(path) : path;
			if (stats.isDirectory()) return { real, isFolder: true, files: this.#walk(real, []) };
			return { real, isFolder: false, files: this.#isNew(real) ? [this.#fileOf(real, stats)] : [] };
		} catch (error) {
			throw new InputError("not_found", `Cannot read ${path}: ${causeOf(error)}. ${EXPECTED}.`);
		}
	}

	/** The files in the folder that is named for a transcript or its session. */
	under(transcript: string, sessions: string[]): FoundFile[] {
		const plain = sessions.filter((id) => /^[\w-]+$/.test(id));
		const folders = [transcript.replace(LINES_FILE, ""), ...plain.map((id) => join(dirname(transcript), id))];
		const found: FoundFile[] = [];
		for (const folder of folders) this.#visit(join(folder, "subagents"), found, true);
		return found;
	}

	/** In 2.0 the subagents of all a project's sessions lie beside their transcripts. */
	agentsIn(folder: string): FoundFile[] {
		const found: FoundFile[] = [];
		this.#attempt(folder, () => {
			for (const name of readdirSync(folder).filter(agentOfFile).sort()) this.#visit(join(folder, name), found);
		});
		return found;
	}

	#walk(folder: string, found: FoundFile[]): FoundFile[] {
		if (!this.#isNew(folder)) return found;
		this.#attempt(folder, () => {
			for (const entry of readdirSync(folder, { withFileTypes: true })) {
				const path = folder + sep + entry.name;
				if (entry.isDirectory()) this.#walk(path, found);
				else if (entry.isSymbolicLink()) this.#visit(path, found);
				else if (entry.isFile() && LINES_FILE.test(entry.name) && this.#isNew(path)) {
					this.#attempt(path, () => found.push(this.#fileOf(path, statSync(path))));
				}
			}
		});
		return found;
	}

	#visit(path: string, found: FoundFile[], optional = false): void {
		const visit = (): void => {
			const [real, stats] = [realpathSync(path), statSync(path)];
			if (stats.isDirectory()) this.#walk(real, found);
			else if (stats.isFile() && LINES_FILE.test(path) && this.#isNew(real)) found.push(this.#fileOf(real, stats));
		};
		this.#attempt(path, visit, optional);
	}

	#fileOf(path: string, stats: Stats): FoundFile {
		return { path, size: stats.size, stamp: stampOf(stats, this.#now) };
	}

	#attempt(path: string, action: () => void, optional = false): void {
		try {
			action();
		} catch (error) {
			const absent = /^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? "");
			if (!(optional && absent)) this.warnings.push(unreadable(path, causeOf(error)));
		}
	}

	#isNew(path: string): boolean {
		return !this.#seen.has(path) && this.#seen.add(path).size > 0;
	}
}
