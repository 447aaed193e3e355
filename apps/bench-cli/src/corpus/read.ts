import { existsSync } from "node:fs";
import { join } from "node:path";
import { readDataFile } from "../cli/read-file.js";
import { type Corpus, corpusSchema } from "./schema.js";

/** Reads a corpus file, or the one in an experiment's folder. */
export function readCorpus(path: string): Promise<Corpus> {
	const inFolder = join(path, "corpus.json");
	return readDataFile(existsSync(inFolder) ? inFolder : path, corpusSchema, "a corpus");
}
