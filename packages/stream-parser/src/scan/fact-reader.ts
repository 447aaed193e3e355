import { groupBy } from "@fanmeter/events";
import type { SessionFacts } from "../digest/file-digester.js";
import type { LinkedSession } from "../link/linked.js";
import type { FoundFile } from "./find-files.js";
import { listSessions, type ScannedUnit } from "./gather.js";
import { readFile } from "./read-file.js";
import { type Warning, warnUnreadable } from "./warnings.js";

type TextFile = FoundFile & Pick<ScannedUnit, "facts">;

/** The files that tell of each session. */
export function mapTextFiles(units: ScannedUnit[]): Map<string, TextFile[]> {
	const pairs = units.flatMap(({ files, outlines, facts }) =>
		files.flatMap((found, at) => {
			const file = { facts, ...found };
			return listSessions(outlines[at]).map(({ id }) => ({ id, file }));
		}),
	);
	const groups = groupBy(pairs, ({ id }) => id);
	return new Map(Array.from(groups, ([id, group]) => [id, group.map(({ file }) => file)]));
}

/** Reads a group's files again, in full. What one tells of other sessions is held until their turn. */
export class FactReader {
	readonly #bySession: Map<string, TextFile[]>;
	readonly #held = new Map<TextFile, SessionFacts[]>();
	readonly #warnings: Warning[];

	constructor(bySession: Map<string, TextFile[]>, warnings: Warning[]) {
		this.#bySession = bySession;
		this.#warnings = warnings;
	}

	/** `paths` narrows it to some of the session's files. */
	async read({ parts }: LinkedSession, paths?: Set<string | undefined>): Promise<SessionFacts[]> {
		const ids = new Set(parts.map(({ digest }) => digest.id));
		const abridged = new Set(parts.flatMap(({ digest }) => (digest.abridged ? digest.id : [])));
		const own: SessionFacts[] = [];
		for (const file of new Set([...ids].flatMap((id) => this.#bySession.get(id) ?? []))) {
			if (paths?.has(file.path) === false) continue;
			const told = this.#held.get(file) ?? file.facts ?? (await this.#readFile(file, ids));
			const others = told.filter(({ digest }) => !ids.has(digest.id));
			if (others.length > 0) this.#held.set(file, others);
			else this.#held.delete(file);
			own.push(...told.filter(({ digest }) => ids.has(digest.id) && (!digest.abridged || abridged.has(digest.id))));
		}
		return own;
	}

	async #readFile({ path, size }: TextFile, sessions: Set<string>): Promise<SessionFacts[]> {
		const outcome = await readFile({ path, size, detail: true, sessions });
		if (outcome.problem === undefined) return outcome.facts;
		this.#warnings.push(warnUnreadable(`The text of ${path}`, outcome.problem));
		return [];
	}
}
