import type { Digest } from "../digest/digest.js";
import { agentOfFile } from "../digest/file-digester.js";
import { MAIN } from "../facts/fact.js";
import { InputError } from "../limits.js";
import { EXPECTED, FileFinder, type FoundFile } from "./find-files.js";
import type { ByteSource, Outcome } from "./read-file.js";
import { lostLines, unreadable, type Warning } from "./warnings.js";

/** The path of a file or a folder, or bytes. */
export type Input = string | ByteSource;

export interface Source {
	path: string;
	digest: Digest;
}

export interface Reader {
	files: (files: FoundFile[]) => Promise<Outcome[]>;
	bytes: (source: ByteSource) => Promise<Outcome>;
}

/** Digests the inputs, and the subagent files of each transcript among them. An input that holds nothing is refused. */
export async function gather(inputs: Input[], reader: Reader): Promise<{ sources: Source[]; warnings: Warning[] }> {
	const finder = new FileFinder();
	const { warnings } = finder;
	const outcomes = new Map<string, Outcome>();
	const read = async (files: FoundFile[]): Promise<void> => {
		const results = files.length === 0 ? [] : await reader.files(files);
		for (const [index, { path }] of files.entries()) outcomes.set(path, results[index] as Outcome);
	};

	const given = inputs.flatMap((input) => (typeof input === "string" ? { name: input, ...finder.given(input) } : []));
	await read(given.flatMap(({ files }) => files));
	for (const input of inputs) {
		if (typeof input === "string") continue;
		outcomes.set(input.name, await reader.bytes(input));
		given.push({ name: input.name, real: input.name, isFolder: false, files: [] });
	}
	const own = (path: string): Outcome[] => [outcomes.get(path) ?? []].flat();
	for (const { name, real, isFolder, files } of given) {
		const inside = (): string[] => [...outcomes.keys()].filter((path) => path.startsWith(real));
		checkUsable(name, (isFolder ? [...files.map(({ path }) => path), ...inside()] : [real]).flatMap(own), isFolder);
	}

	const transcripts = given.flatMap(({ real, isFolder, files }) => {
		const sessions = isFolder || files.length === 0 ? [] : mainSessions(real, outcomes.get(real)?.digest);
		return sessions.length > 0 ? { path: real, sessions } : [];
	});
	const wanted = new Set(transcripts.flatMap(({ sessions }) => sessions));
	const beside = transcripts.flatMap(({ path }) => finder.beside(path));
	await read([...transcripts.flatMap(({ path, sessions }) => finder.under(path, sessions)), ...beside]);
	for (const { path } of beside) {
		if (!outcomes.get(path)?.digest?.sessions.some(({ id }) => wanted.has(id))) outcomes.delete(path);
	}

	const sources: Source[] = [];
	for (const [path, { digest, problem }] of outcomes) {
		if (!digest) warnings.push(unreadable(path, problem));
		else if (holdsSomething(digest) || digest.lostLines.length > 0) {
			sources.push({ path, digest });
			warnings.push(...lostLines(path, digest.lostLines));
		}
	}
	return { sources, warnings };
}

/** A stream has no subagent files, and is told by having no first timestamp of a transcript's kind. */
function mainSessions(path: string, digest: Digest | undefined): string[] {
	if (!digest || agentOfFile(path) !== null) return [];
	const isStream =
		digest.opened === null && digest.sessions.some(({ claims }) => claims.some(({ kind }) => kind === "run"));
	return isStream
		? []
		: digest.sessions.filter(({ threads }) => threads.some(({ key }) => key === MAIN)).map(({ id }) => id);
}

function holdsSomething({ sessions, events, logRows }: Digest): boolean {
	return sessions.length + events.length + logRows.length > 0;
}

function checkUsable(name: string, outcomes: Outcome[], isFolder: boolean): void {
	if (outcomes.some(({ digest }) => digest && holdsSomething(digest))) return;
	const [first] = outcomes;
	if (first?.problem !== undefined) {
		throw new InputError("unreadable", `Cannot read ${isFolder ? "a file in " : ""}${name}: ${first.problem}.`);
	}
	const [lost] = (!isFolder && first?.digest.lostLines) || [];
	const detail = lost ? ` (line ${lost.line}: ${lost.cause}; each line must be one JSON object)` : "";
	throw new InputError("nothing_to_read", `${name} holds nothing that fanmeter can read${detail}. ${EXPECTED}.`);
}
