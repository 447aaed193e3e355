import { createReadStream } from "node:fs";
import type { SessionFacts } from "../digest/file-digester.js";
import type { Outline } from "../digest/outline.js";
import { traceLineage } from "../link/lineage.js";
import { SOURCES } from "../sources/sources.js";
import { checkInputs, type Given } from "./check-inputs.js";
import { FileFinder, type FoundFile } from "./find-files.js";
import { type ByteSource, type Failure, readBytes } from "./read-file.js";
import type { ScanIndex } from "./scan-index.js";
import type { Summary } from "./tasks.js";
import type { Threads } from "./threads.js";
import { describeBytes, isCurrent, listOutlines, sortIntoUnits, type Unit, type UnitOutline } from "./units.js";
import type { Warning } from "./warnings.js";

/** The path of a file or a folder, or bytes. */
export type Input = string | ByteSource;

export interface ScannedUnit extends Unit {
	outline: UnitOutline;
	/** One for each file. */
	outlines: (Outline | Failure)[];
	keys: Int32Array;
	/** Of this unit alone. It stands only if the unit shares nothing with another. */
	summary?: Summary;
	/** For bytes, which cannot be read again. */
	facts?: SessionFacts[];
}

export interface GatherOptions {
	index: ScanIndex | undefined;
	threads: Threads;
	found?: boolean;
	/** Keeps the facts of what cannot be read again. */
	detail: boolean;
	/** Most of what is read is wanted, so it is worth summarising at once. */
	summarises: boolean;
}

/** Reads the inputs, and the subagent files of each transcript among them. An input that holds nothing is refused. */
export async function gather(
	inputs: Input[],
	options: GatherOptions,
): Promise<{ units: ScannedUnit[]; warnings: Warning[] }> {
	const finder = new FileFinder();
	const given = inputs.map((input): Given => {
		if (typeof input === "string") return { name: input, ...finder.findGiven(input) };
		return { name: input.name, real: input.name, kind: "pipe", files: [] };
	});
	const named = given.flatMap(({ real, kind }) => (kind === "file" ? real : []));
	const families = named.flatMap((path) => SOURCES.flatMap((source) => source.familyFolder?.(path) ?? []));
	const units = await scanFiles([...given.flatMap(({ files }) => files), ...finder.findOptional(families)], options);
	for (const [position, { name, kind }] of given.entries()) {
		if (kind !== "pipe" || units.some(({ key }) => key === name)) continue;
		units.push(await scanBytes(inputs[position] as Input, options.detail));
	}
	const outlines = new Map<string, Outline | Failure>();
	for (const unit of units) {
		for (const [at, { path, part }] of unit.files.entries()) {
			// Any of a document's parts that holds a session speaks for it.
			if (!part || listSessions(outlines.get(path)).length === 0) outlines.set(path, unit.outlines[at] as Outline);
		}
	}
	checkInputs(given, outlines, options.found === true);
	const relatives = named.length > 0 ? await scanRelatives(named, outlines, finder, options) : [];
	return { units: units.concat(relatives), warnings: finder.warnings };
}

export function listSessions(outline: Outline | Failure | undefined): Outline["sessions"] {
	return outline && outline.problem === undefined ? outline.sessions : [];
}

async function scanFiles(files: FoundFile[], { index, threads, summarises }: GatherOptions): Promise<ScannedUnit[]> {
	const [units, now] = [await sortIntoUnits(files), Date.now()];
	const scanned: ScannedUnit[] = new Array(units.length);
	const stale: { read: Unit; summarises: boolean; position: number }[] = [];
	units.forEach((unit, position) => {
		const kept = index?.findUnit(unit);
		unit.digests = kept?.digests;
		const keys = kept && isCurrent(unit, kept.outline, now) ? kept.readKeys() : undefined;
		if (kept && keys) scanned[position] = describeScanned(unit, kept.outline, keys);
		else stale.push({ read: unit, summarises, position });
	});
	await threads.run(stale, (at, { reading, summary }) => {
		const task = stale[at];
		if (!task || !reading) return;
		task.read.digests = index?.keepUnit(task.read, reading) ?? reading.digests;
		scanned[task.position] = describeScanned(task.read, reading.outline, reading.keys, summary);
	});
	return scanned;
}

function describeScanned(unit: Unit, outline: UnitOutline, keys: Int32Array, summary?: Summary): ScannedUnit {
	return { outline, outlines: listOutlines(outline), keys, summary, ...unit };
}

async function scanBytes(input: Input, detail: boolean): Promise<ScannedUnit> {
	const bytes = typeof input === "string" ? { name: input, chunks: createReadStream(input) } : input;
	const file = { path: bytes.name, size: 0, stamp: null };
	const outcome = await readBytes(bytes, detail);
	const { outline, keys, digests } = describeBytes(file, outcome);
	const facts = outcome.problem === undefined ? outcome.facts : [];
	return { facts, ...describeScanned({ key: file.path, files: [file], digests }, outline, keys) };
}

async function scanRelatives(
	named: string[],
	outlines: Map<string, Outline | Failure>,
	finder: FileFinder,
	options: GatherOptions,
): Promise<ScannedUnit[]> {
	const transcripts = named.map((path) => {
		const sessions = listSessions(outlines.get(path)).filter((one) => one.hasMain && !one.stream);
		return { path, source: sessions[0]?.source, sessions: sessions.map(({ id }) => id) };
	});
	const relatives = SOURCES.flatMap(({ name, relatives }) => {
		const own = transcripts.filter(({ source }) => source === name);
		return (own.length > 0 && relatives?.(own)) || [];
	});
	const certain = await scanFiles(finder.findOptional(relatives.flatMap(({ own }) => own ?? [])), options);
	const others = finder.findOptional(relatives.flatMap(({ possible }) => possible ?? []));
	const possible = await scanFiles(others, { ...options, summarises: false });
	const listAll = (unit: ScannedUnit): Outline["sessions"] => unit.outlines.flatMap(listSessions);
	const lineage = traceLineage([...[...outlines.values()].flatMap(listSessions), ...possible.flatMap(listAll)]);
	const wanted = new Set(transcripts.flatMap(({ sessions }) => sessions));
	const isWanted = ({ id }: { id: string }): boolean => lineage.listAncestors(id).some((one) => wanted.has(one));
	return [...certain, ...possible.filter((unit) => listAll(unit).some(isWanted))];
}

/** What a thread needs to link a unit: its files that could be read, and their digests. */
export function listReadable({ key, files, outlines, digests }: ScannedUnit): Unit {
	return { key, files: files.filter((_, at) => outlines[at]?.problem === undefined), digests };
}
