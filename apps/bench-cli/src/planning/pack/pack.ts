import { writeFile } from "node:fs/promises";
import { buildContextPack, type ContextPack } from "@fanmeter/planner";
import { UsageError } from "../../cli/failure.js";
import { loadPricer } from "../../history/inputs.js";
import { loadRuns } from "../../history/load-runs.js";
import { type PrintFlags, printResult } from "../print.js";
import { viewPack } from "./view.js";

interface PackFlags extends PrintFlags {
	budget?: number;
	out?: string;
	force?: boolean;
	prices?: string;
}

export interface PackResult extends Omit<ContextPack, "text"> {
	written_to: string | null;
}

export async function pack(paths: string[], flags: PackFlags): Promise<void> {
	const { trees, costLogRows, warnings } = await loadRuns(paths, { prices: flags.prices });
	if (trees.length === 0 && costLogRows.length > 0) {
		throw new UsageError("A cost log does not say what agents read. Give transcripts or streams.");
	}
	const { text, ...found } = buildContextPack(trees, {
		budgetTokens: flags.budget,
		pricer: await loadPricer(flags.prices),
	});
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
