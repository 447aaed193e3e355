import { existsSync } from "node:fs";
import { cp, mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { experimentJsonSchema } from "@fanmeter/experiment";
import { UsageError } from "../cli/failure.js";
import { inertText, printText } from "../output/text.js";
import { commandLine } from "./command-line.js";

const SCHEMA_FILE = "experiment.schema.json";

/** Copies one of the shipped examples, which is a working experiment to edit. */
export async function init(folder: string, { example }: { example: string }): Promise<void> {
	const source = fileURLToPath(new URL(`../examples/${example}`, import.meta.url));
	refuseToOverwrite(folder, await readdir(source));
	await startFolder(folder);
	await cp(source, folder, { recursive: true });
	const file = join(folder, "experiment.yaml");
	const next = commandLine(["run", file, "--sim", "--sim-speed", "20"]);
	printText(inertText(`Wrote ${file}. Try it on the simulator, then make it your own:\n  ${next}\n`));
}

export function refuseToOverwrite(folder: string, names: string[]): void {
	const taken = [...names, SCHEMA_FILE].map((name) => join(folder, name)).find(existsSync);
	if (taken) throw new UsageError(`${taken} exists already, so nothing was written. Give another folder.`);
}

export async function startFolder(folder: string): Promise<void> {
	await mkdir(folder, { recursive: true }).catch((error: Error) => {
		throw new UsageError(`Cannot make the folder ${folder} (${error.message}). Give another one.`);
	});
	await writeFile(join(folder, SCHEMA_FILE), experimentJsonSchema());
}
