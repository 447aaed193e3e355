import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { writeFile } from "atomically";
import { findCrossover } from "../compare/crossover.js";
import { isUnfinished } from "../compare/schedule.js";
import { readCorpus } from "../corpus/read.js";
import { computeResults } from "../corpus/results.js";
import type { Corpus, OwnCorpus } from "../corpus/schema.js";
import { ExperimentError } from "../error.js";
import { RUNS_FOLDER } from "../options.js";

const corpusPath = (folder: string): string => join(folder, "corpus.json");

const RAW_FOLDERS = ["raw", "warmups"];

/** For prompts and tool output, which often land in a repository: only their owner can read them, and git ignores them. */
export async function makePrivateFolder(folder: string): Promise<void> {
	await mkdir(folder, { recursive: true, mode: 0o700 });
	await chmod(folder, 0o700);
	await writeFile(join(folder, ".gitignore"), "*\n", { mode: 0o600, fsync: false });
}

/** Of a folder that is resumed, and of the one that holds all results by default. */
export async function keepResultsPrivate(folder: string, isDefault: boolean): Promise<void> {
	const folders = [...RAW_FOLDERS.map((name) => join(folder, name)), ...(isDefault ? [RUNS_FOLDER] : [])];
	for (const one of folders.filter(existsSync)) await makePrivateFolder(one);
}

/** The folder in which the same command was last cut short, and otherwise a new one. */
export async function defaultFolder(fresh: OwnCorpus): Promise<string> {
	const hash = createHash("sha256")
		.update(JSON.stringify(fixedSettings(fresh)))
		.digest("hex");
	const name = fresh.design.workload.replace(/[^\p{L}\p{N}]+/gu, "-");
	const nth = (count: number): string => join(RUNS_FOLDER, `${name}-${hash.slice(0, 6)}-${count}`);
	let count = 0;
	while (existsSync(nth(count + 1))) count++;
	const last = await readCorpus(nth(count)).catch(() => null);
	return last && isUnfinished(last) ? nth(count) : nth(count + 1);
}

/** The corpus to go on with: the folder's own if it is the same experiment, or `fresh` if the folder has none. */
export async function loadCorpus(folder: string, fresh: OwnCorpus, speedGiven: boolean): Promise<OwnCorpus> {
	const remedy = "Give another --out folder; nothing was changed.";
	if (!existsSync(corpusPath(folder))) {
		if (RAW_FOLDERS.some((name) => existsSync(join(folder, name))))
			throw new ExperimentError("bad-folder", `${folder} holds raw runs but no corpus.json. ${remedy}`);
		return fresh;
	}
	const stored = await readCorpus(corpusPath(folder)).catch((error: Error) => {
		throw new ExperimentError("bad-folder", `${error.message}\nSo it cannot be resumed. ${remedy}`, { cause: error });
	});
	if (!stored.design)
		throw new ExperimentError("bad-folder", `${corpusPath(folder)} is from a different experiment. ${remedy}`);
	const [was, now] = [fixedSettings(stored), fixedSettings(fresh)];
	const differences = [...new Set([...Object.keys(was), ...Object.keys(now)])]
		.filter((key) => !isDeepStrictEqual(was[key], now[key]) && (key !== "sim_speed" || speedGiven))
		.map((key) => `  ${key}: ${JSON.stringify(was[key] ?? null)} there, ${JSON.stringify(now[key] ?? null)} now`);
	if (differences.length === 0) return { ...stored, design: stored.design };
	throw new ExperimentError(
		"bad-folder",
		[`${folder} holds a different experiment:`, ...differences, `Repeat its settings to resume it. ${remedy}`].join(
			"\n",
		),
	);
}

/** Brings what the corpus states about its runs up to date, and replaces the file in one step. */
export async function saveCorpus(folder: string, corpus: OwnCorpus): Promise<void> {
	const { runs, ...head } = Object.assign(corpus, {
		results: computeResults(corpus),
		crossover: findCrossover(corpus),
	});
	await writeFile(corpusPath(folder), `${JSON.stringify({ ...head, runs }, null, "\t")}\n`, { mode: 0o600 });
}

/** All that must stay the same for two runs to belong in one corpus. */
function fixedSettings({ claude_code_version, design, provenance }: Corpus): Record<string, unknown> {
	const { driver, codex_version, sim_speed, sim_fault, sim_profile } = provenance ?? {};
	return JSON.parse(
		JSON.stringify({
			// Whether it ran under --sim. A corpus also counts as simulated once one of its streams says so.
			simulated: typeof sim_speed === "number",
			driver,
			claude_code_version,
			codex_version,
			sim_speed,
			sim_fault,
			sim_profile,
			...design,
		}),
	);
}
