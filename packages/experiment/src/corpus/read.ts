import { stat } from "node:fs/promises";
import { join } from "node:path";
import { readDataFile } from "../data-file.js";
import { type Corpus, corpusSchema } from "./schema.js";

/** Reads a corpus file, or the one in an experiment's folder. */
export async function readCorpus(path: string): Promise<Corpus> {
	const isFolder = (await stat(path).catch(() => null))?.isDirectory();
	return readDataFile(isFolder ? join(path, "corpus.json") : path, corpusSchema, "a corpus");
}
