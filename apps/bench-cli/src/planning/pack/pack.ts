import { writeFile } from "node:fs/promises";
import { forEachRun } from "@fanmeter/analysis/node";
import { createPricer } from "@fanmeter/metering";
import { PackBuilder } from "@fanmeter/planner";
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
	const { inputs, options } = await openHistory(paths, flags);
	const builder = new PackBuilder({ budgetTokens: flags.budget, pricer: createPricer(options) });
	const { runs, logRows, warnings } = await forEachRun(inputs, options, ({ tree }) => builder.add(tree));
	if (runs === 0 && logRows.length > 0) {
		throw new UsageError("A cost log does not say what agents read. Give transcripts or streams.");
	}
	const { text, ...found } = builder.build();
	const out = text === "" ? undefined : flags.out;
	if (out !== undefined) await save(out, text, flags);
	printResult({ ...found, written_to: out ?? null, warnings: [...warnings, ...found.warnings] }, viewPack, flags);
}

async function save(path: string, text: string, { force }: PackFlags): Promise<void> {
	await writeFile(path, text, { flag: force ? "w" : "wx" }).catch((error: NodeJS.ErrnoException) => {
		if (error.code === "EEXIST")
			throw new UsageError(`${path} exists. Name another file, or add --force to replace it.`);
		throw new UsageError(
			`Cannot write the pack: ${error.message}. Give --out a file in a folder that you can write to.`,
		);
	});
}
