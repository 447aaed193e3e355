import { createReadStream } from "node:fs";
import { sep } from "node:path";
import type { Digest } from "../digest/digest.js";
import type { SessionFacts } from "../digest/file-digester.js";
import type { Outline } from "../digest/outline.js";
import { InputError } from "../limits.js";
import { traceLineage } from "../link/lineage.js";
import { SOURCES } from "../sources/sources.js";
import { EXPECTED, FileFinder, type FoundFile, type GivenPath } from "./find-files.js";
import { type ByteSource, type Failure, readBytes } from "./read-file.js";
import { readFiles } from "./read-files.js";
import type { ScanIndex } from "./scan-index.js";
import { type Warning, warnOfLosses, warnUnreadable, warnUnrecognised } from "./warnings.js";

/** The path of a file or a folder, or bytes. */
export type Input = string | ByteSource;

export interface ScannedFile {
	path: string;
	size: number;
	outline: Outline;
	/** Absent when the outline came from the index. */
	digest?: Digest;
	/** For bytes, which cannot be read again. */
	facts?: SessionFacts[];
	problem?: undefined;
}

export interface GatherOptions {
	index: ScanIndex | undefined;
	quick?: boolean;
	workerUrl?: URL;
	found?: boolean;
	/** Keeps the facts of what cannot be read again. */
	detail: boolean;
}

type Outcomes = Map<string, ScannedFile | Failure>;
type Given = GivenPath & { name: string };

/** Reads the inputs, and the subagent files of each transcript among them. An input that holds nothing is refused. */
export async function gather(
	inputs: Input[],
	options: GatherOptions,
): Promise<{ files: ScannedFile[]; warnings: Warning[] }> {
	const finder = new FileFinder();
	const outcomes: Outcomes = new Map();
	const given = inputs.map((input): Given => {
		if (typeof input === "string") return { name: input, ...finder.findGiven(input) };
		return { name: input.name, real: input.name, kind: "pipe", files: [] };
	});
	await scanFiles(
		given.flatMap(({ files }) => files),
		outcomes,
		options,
	);
	for (const [position, { name, kind }] of given.entries()) {
		if (kind !== "pipe" || outcomes.has(name)) continue;
		const input = inputs[position] as Input;
		const bytes = typeof input === "string" ? { name, chunks: createReadStream(input) } : input;
		const outcome = await readBytes(bytes, options.detail);
		outcomes.set(name, outcome.problem === undefined ? { path: name, size: 0, ...outcome } : outcome);
	}
	checkInputs(given, outcomes, options.found === true);
	await addRelatives(given, outcomes, finder, options);
	if (given.some(({ kind }) => kind === "folder")) options.index?.sweep();

	const files: ScannedFile[] = [];
	const { warnings } = finder;
	for (const [path, outcome] of outcomes) {
		if (outcome.problem !== undefined) warnings.push(warnUnreadable(path, outcome.problem));
		else if (outcome.outline.unrecognised) warnings.push(warnUnrecognised(path));
		else {
			files.push(outcome);
			if (outcome.outline.losses.length > 0) warnings.push(...warnOfLosses(path, outcome.outline.losses));
		}
	}
	return { files, warnings };
}

async function scanFiles(found: FoundFile[], outcomes: Outcomes, options: GatherOptions): Promise<void> {
	const { index, quick, workerUrl } = options;
	const outlines = found.map((file) => index?.findOutline(file));
	const jobs = found
		.filter((_, position) => !outlines[position])
		.map(({ path, size }) => (index ? { path, size, quick, ...index.locateCheckpoint(path) } : { path, size }));
	const read = await readFiles(jobs, workerUrl);
	found.forEach((file, position) => {
		const { path, size } = file;
		const outcome = read.get(path);
		const reading = outcome?.problem === undefined ? outcome : undefined;
		const outline = outlines[position] ?? reading?.outline;
		if (outcome) index?.keepFile(file, reading);
		outcomes.set(path, outline ? { path, size, outline, digest: reading?.digest } : (outcome as Failure));
	});
}

async function addRelatives(
	given: Given[],
	outcomes: Outcomes,
	finder: FileFinder,
	options: GatherOptions,
): Promise<void> {
	const wanted = new Set<string>();
	const relatives = given.flatMap(({ real, kind }) => {
		const sessions =
			kind === "file" ? listSessions(outcomes.get(real)).filter((one) => one.hasMain && !one.stream) : [];
		const ids = sessions.map(({ id }) => id);
		for (const id of ids) wanted.add(id);
		return SOURCES.find(({ name }) => name === sessions[0]?.source)?.relatives?.(real, ids) ?? [];
	});
	const own = finder.findOptional(relatives.flatMap((some) => some.own ?? []));
	const possible = finder.findOptional(relatives.flatMap((some) => some.possible ?? []));
	await scanFiles([...own, ...possible], outcomes, options);
	if (possible.length === 0) return;
	const lineage = traceLineage([...outcomes.values()].flatMap(listSessions));
	for (const { path } of possible) {
		const ancestors = listSessions(outcomes.get(path)).flatMap(({ id }) => lineage.listAncestors(id));
		if (!ancestors.some((id) => wanted.has(id))) outcomes.delete(path);
	}
}

function listSessions(outcome: ScannedFile | Failure | undefined): Outline["sessions"] {
	return outcome && outcome.problem === undefined ? outcome.outline.sessions : [];
}

function isReadable(outcome: ScannedFile | Failure | undefined): boolean {
	return listSessions(outcome).length > 0 || (outcome?.problem === undefined && outcome?.outline.hasOwnRows === true);
}

/** While another input counts, a history that was found may be empty, and a client's store may be locked. */
function checkInputs(given: Given[], outcomes: Outcomes, found: boolean): void {
	const somethingCounts = [...outcomes.values()].some(isReadable);
	for (const { name, real, kind, files } of given) {
		if ((found && somethingCounts) || files.some(({ path }) => isReadable(outcomes.get(path)))) continue;
		// An earlier input may have brought the same files.
		const paths = kind === "folder" ? [...outcomes.keys()].filter((path) => path.startsWith(real + sep)) : [real];
		const held = paths.flatMap((path) => outcomes.get(path) ?? []);
		if (held.some(isReadable)) continue;
		const failure = held.find((outcome) => outcome.problem !== undefined);
		if (failure?.isDocument && somethingCounts) continue;
		if (failure) {
			const subject = kind === "folder" ? paths.find((path) => outcomes.get(path) === failure) : name;
			throw new InputError("unreadable", `Cannot read ${subject}: ${failure.problem}.`);
		}
		const [loss] = kind === "folder" ? [] : ((held[0] as ScannedFile | undefined)?.outline.losses ?? []);
		const line =
			loss && (loss.line === null ? loss.cause : `line ${loss.line}: ${loss.cause}; each line must be one JSON object`);
		const message = `${name} holds nothing that fanmeter can read${line ? ` (${line})` : ""}. ${EXPECTED}.`;
		throw new InputError("nothing_to_read", message);
	}
}
