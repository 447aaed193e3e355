import { closeSync, openSync, readSync } from "node:fs";
import type { Digest } from "../digest/digest.js";
import { FileDigester, type SessionFacts } from "../digest/file-digester.js";
import { type DocumentFormat, type Source, type SourceName, UnreadableError } from "../sources/source.js";
import { SOURCES } from "../sources/sources.js";
import { LineSplitter } from "../splitter.js";
import type { Checkpoint } from "./checkpoint.js";
import { LINES_FILE } from "./find-files.js";
import { LineReader } from "./line-reader.js";
import { checkEncoding, type ReadJob, readLines } from "./read-lines.js";
import { type Stamp, stampPaths } from "./stamps.js";
import { explainFailure } from "./warnings.js";
import { findWholeFormat, peekWholeFormat, type WholeFile } from "./whole-files.js";

/** Bytes that are not in a file, such as standard input. */
export interface ByteSource {
	name: string;
	chunks: AsyncIterable<Uint8Array>;
}

export interface Reading {
	digest: Digest;
	/** Empty unless the job asked for detail. */
	facts: SessionFacts[];
	checkpoint?: Checkpoint;
	/** Of the other files that the reading rests on, for a job that is kept. */
	companions?: Stamp | null;
	problem?: undefined;
}

/** Why nothing is known of a file. */
export interface Failure {
	problem: string;
	/** It is a client's own store, which may only be locked for now. */
	isDocument: boolean;
}

const HEAD_BYTES = 4096;

export async function readFile(job: ReadJob): Promise<Reading | Failure> {
	const { path } = job;
	let isDocument = false;
	try {
		// Other threads may be reading its other parts, and would lose their locks if it were opened and closed here.
		const split = job.sessions && findSplitDocument(path);
		isDocument = !!split;
		if (split) return await readDocument(split.source, split.format, job);
		const file = openSync(path, "r");
		let head: Buffer | undefined;
		let document: ReturnType<typeof findDocument>;
		try {
			const format = peekWholeFormat(file);
			if (format) return describeWhole(path, { format });
			head = LINES_FILE.test(path) ? undefined : readHead(file);
			document = head && findDocument((format) => format.recognises(head as Buffer, path));
			if (!document) return await readLineFile(file, job, head);
		} finally {
			// Before a database is opened, since closing any handle of a file drops the process's locks on it.
			closeSync(file);
		}
		isDocument = true;
		return await readDocument(document.source, document.format, job);
	} catch (error) {
		return { problem: error instanceof UnreadableError ? error.message : explainFailure(error), isDocument };
	}
}

export async function readBytes({ name, chunks }: ByteSource, detail: boolean): Promise<Reading | Failure> {
	const [reader, splitter] = [new LineReader(name, detail), new LineSplitter()];
	let started = false;
	let format: WholeFile["format"] | undefined;
	const held: Uint8Array[] = [];
	try {
		for await (const bytes of chunks) {
			if (!started) checkEncoding(bytes);
			if (!started) format = findWholeFormat(bytes);
			started = true;
			if (format) held.push(bytes);
			else for (const { text, number } of splitter.push(bytes)) reader.addText(text, number);
		}
	} catch (error) {
		return { problem: error instanceof UnreadableError ? error.message : explainFailure(error), isDocument: false };
	}
	if (format) return describeWhole(name, { format, piped: Buffer.concat(held) });
	for (const { text, number } of splitter.end()) reader.addText(text, number);
	reader.router.finish();
	return reader.digester.finish();
}

/** This comes before the companions are read: a write in between then makes the stamp stale, and not the digest. */
export function stampCompanions(path: string, source: SourceName | undefined, now = Date.now()): Stamp | null {
	return stampPaths(SOURCES.find(({ name }) => name === source)?.companions?.(path) ?? [], now);
}

function describeWhole(path: string, whole: WholeFile): Reading {
	return { digest: { ...new FileDigester(path, false).finish().digest, whole }, facts: [] };
}

function readHead(file: number): Buffer {
	const head = Buffer.alloc(HEAD_BYTES);
	return head.subarray(0, readSync(file, head, 0, HEAD_BYTES, 0));
}

/** The format, if any, that reads a file of this name in parts. */
export function findSplitDocument(path: string): { source: Source; format: DocumentFormat } | undefined {
	return LINES_FILE.test(path) ? undefined : findDocument((format) => !!format.split && format.named(path));
}

function findDocument(
	fits: (format: DocumentFormat) => boolean,
): { source: Source; format: DocumentFormat } | undefined {
	for (const source of SOURCES) {
		const format = source.documents?.find(fits);
		if (format) return { source, format };
	}
	return undefined;
}

async function readLineFile(file: number, job: ReadJob, head: Buffer | undefined): Promise<Reading> {
	const compression = head && SOURCES.find((source) => source.compression?.recognises(head))?.compression;
	const { reader, checkpoint } = await readLines(file, job, compression);
	const companions = job.kept ? stampCompanions(job.path, reader.router.first?.source) : undefined;
	reader.router.finish();
	const { digest, facts } = reader.digester.finish();
	return { digest, facts, checkpoint, companions };
}

async function readDocument(source: Source, format: DocumentFormat, job: ReadJob): Promise<Reading> {
	const { path, detail = false, sessions } = job;
	const companions = job.kept ? stampCompanions(path, source.name) : undefined;
	const digester = new FileDigester(path, detail);
	digester.origin = { source: source.name, stream: false };
	await format.read(path, {
		detail,
		sessions,
		add: (fact) => digester.add(fact),
		skip: (cause) => digester.digest.losses.push({ line: null, cause }),
	});
	return { companions, ...digester.finish() };
}
