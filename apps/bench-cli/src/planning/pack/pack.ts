import { createReadStream, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { forEachRun, summariseFiles } from "@fanmeter/analysis/node";
import { PackBuilder } from "@fanmeter/planner";
import type { Input } from "@fanmeter/stream-parser/node";
import { UsageError } from "../../cli/failure.js";
import type { HistoryFlags } from "../../history/flags.js";
import { openHistory } from "../../history/inputs.js";
import { type PrintFlags, printResult } from "../print.js";
import { viewPack } from "./view.js";

interface PackFlags extends PrintFlags, HistoryFlags {
	budget?: number;
	out?: string;
	force?: boolean;
}

export async function pack(paths: string[], flags: PackFlags): Promise<void> {
	const { inputs: given, options } = await openHistory(paths, flags);
	const inputs = await Promise.all(given.map(holdPipe));
	const builder = new PackBuilder({ budgetTokens: flags.budget });
	const { summaries, logRows, warnings } = await summariseFiles(inputs, options, "subagents");
	if (summaries.length === 0 && logRows.length > 0) {
		throw new UsageError("A cost log does not say what agents read. Give transcripts or streams.");
	}
	for (const summary of summaries) builder.addSummary(summary);
	const sessions = builder.listWantedSessions();
	if (sessions.length > 0) await forEachRun(inputs, { ...options, sessions }, ({ tree }) => builder.addTexts(tree));
	const { text, ...found } = builder.build();
	const out = text === "" ? undefined : flags.out;
	if (out !== undefined) await save(out, text, flags);
	printResult({ ...found, written_to: out ?? null, warnings: [...warnings, ...found.warnings] }, viewPack, flags);
}

/** The figures come first, and then the texts that they choose, so a pipe is read twice. */
async function holdPipe(input: Input): Promise<Input> {
	if (typeof input === "string" && !statSync(input, { throwIfNoEntry: false })?.isFIFO()) return input;
	const { name, chunks } = typeof input === "string" ? { name: input, chunks: createReadStream(input) } : input;
	const bytes = await buffer(chunks);
	return { name, chunks: { [Symbol.asyncIterator]: () => Readable.from([bytes])[Symbol.asyncIterator]() } };
}

async function save(path: string, text: string, { force }: PackFlags): Promise<void> {
	await writeFile(path, text, { flag: force ? "w" : "wx", mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
		if (error.code === "EEXIST")
			throw new UsageError(`${path} exists. Name another file, or add --force to replace it.`);
		throw new UsageError(
			`Cannot write the pack: ${error.message}. Give --out a file in a folder that you can write to.`,
		);
	});
}
