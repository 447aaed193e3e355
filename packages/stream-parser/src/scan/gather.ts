import { dirname, sep } from "node:path";
import type { Digest } from "../digest/digest.js";
import { agentOfFile } from "../digest/file-digester.js";
import type { Outline } from "../digest/outline.js";
import { InputError } from "../limits.js";
import { EXPECTED, FileFinder, type FoundFile } from "./find-files.js";
import type { ByteSource, Outcome } from "./read-file.js";
import { lostLines, unreadable, type Warning } from "./warnings.js";

/** The path of a file or a folder, or bytes. */
export type Input = string | ByteSource;

export interface Source {
	path: string;
	outline: Outline;
	/** Absent when the outline came from the index. */
	digest?: Digest;
}

export interface Reader {
	files: (files: FoundFile[]) => Promise<Outcome[]>;
	bytes: (source: ByteSource) => Promise<Outcome>;
}

/** Reads the inputs, and the subagent files of each transcript among them. An input that holds nothing is refused. */
export async function gather(inputs: Input[], reader: Reader): Promise<{ sources: Source[]; warnings: Warning[] }> {
	const finder = new FileFinder();
	const { warnings } = finder;
	const outcomes = new Map<string, Outcome>();
	const read = async (files: FoundFile[]): Promise<void> => {
		const results = await reader.files(files);
		for (const [index, { path }] of files.entries()) outcomes.set(path, results[index] as Outcome);
	};

	const given = inputs.flatMap((input) => (typeof input === "string" ? { name: input, ...finder.given(input) } : []));
	await read(given.flatMap(({ files }) => files));
	for (const input of inputs) {
		if (typeof input === "string") continue;
		outcomes.set(input.name, await reader.bytes(input));
		given.push({ name: input.name, real: input.name, isFolder: false, files: [] });
	}
	for (const { name, real, isFolder, files } of given) {
		if (files.some(({ path }) => outcomes.get(path)?.outline?.readable)) continue;
		// An earlier input may have brought the same files.
		const paths = isFolder ? [...outcomes.keys()].filter((path) => path.startsWith(real + sep)) : [real];
		checkReadable(
			name,
			paths.map((path) => outcomes.get(path) as Outcome),
			isFolder,
		);
	}

	const transcripts = given.flatMap(({ real, isFolder, files }) => {
		const sessions = outcomes.get(real)?.outline?.transcriptOf ?? [];
		return isFolder || files.length === 0 || sessions.length === 0 || agentOfFile(real) ? [] : { path: real, sessions };
	});
	const wanted = new Set(transcripts.flatMap(({ sessions }) => sessions));
	const beside = [...new Set(transcripts.map(({ path }) => dirname(path)))].flatMap((folder) =>
		finder.agentsIn(folder),
	);
	await read([...transcripts.flatMap(({ path, sessions }) => finder.under(path, sessions)), ...beside]);
	for (const { path } of beside)
		if (!outcomes.get(path)?.outline?.sessions.some((id) => wanted.has(id))) outcomes.delete(path);

	const sources: Source[] = [];
	for (const [path, { outline, digest, problem }] of outcomes) {
		if (!outline) warnings.push(unreadable(path, problem));
		else {
			sources.push({ path, outline, digest });
			if (outline.lostLines.length > 0) warnings.push(...lostLines(path, outline.lostLines));
		}
	}
	return { sources, warnings };
}

function checkReadable(name: string, outcomes: Outcome[], isFolder: boolean): void {
	if (outcomes.some(({ outline }) => outline?.readable)) return;
	const [first] = outcomes;
	if (first?.problem !== undefined) {
		throw new InputError("unreadable", `Cannot read ${isFolder ? "a file in " : ""}${name}: ${first.problem}.`);
	}
	const [lost] = (!isFolder && first?.outline.lostLines) || [];
	const detail = lost ? ` (line ${lost.line}: ${lost.cause}; each line must be one JSON object)` : "";
	throw new InputError("nothing_to_read", `${name} holds nothing that fanmeter can read${detail}. ${EXPECTED}.`);
}
