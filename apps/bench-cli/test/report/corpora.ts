import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "../cli.js";

export const PUBLISHED = join(import.meta.dirname, "../../examples/published-corpus.json");

const load = (path) => JSON.parse(readFileSync(path, "utf8"));

export const published = () => load(PUBLISHED);

/** A clean, made-up corpus of six rounds at two units. */
export const corpusOf = () => load(join(import.meta.dirname, "../data/corpora/clean.json"));

/** A made-up search whose arms are level at 3 seconds a unit. */
export const searchCorpus = () => load(join(import.meta.dirname, "../data/corpora/search.json"));

export function renameArm(corpus, from, to) {
	for (const arm of corpus.design.arms) if (arm.name === from) arm.name = to;
	for (const run of corpus.runs) if (run.arm === from) run.arm = to;
	return corpus;
}

export function saved(content) {
	const path = join(tempDir(), "corpus.json");
	writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
	return path;
}
