import { dirname, resolve } from "node:path";
import { readDataFile } from "../data-file.js";
import { ExperimentError } from "../error.js";
import type { Context } from "../process/context.js";
import type { Snapshot } from "../setup/experiment.js";
import type { ExperimentFile } from "./fields.js";
import { experimentFileSchema } from "./schema.js";
import { takeSnapshot } from "./snapshot.js";

/** An experiment file, and the way to what it names. */
export interface Source {
	path: string;
	here: string;
	file: ExperimentFile;
	context: Context;
	/** A folder is copied once, however many fields name it. With none given, the snapshot is empty. */
	snapshot(field: string, given: string | undefined): Promise<Snapshot>;
}

export async function openSource(path: string, out: string | undefined, context: Context): Promise<Source> {
	const file = await readDataFile(path, experimentFileSchema, "an experiment file");
	const here = resolve(dirname(path));
	// Results and overlays may be kept inside a folder. They are no part of the work, and no other arm may see an overlay.
	const leftOut = [out, ...file.arms.map(({ overlay }) => overlay && resolve(here, overlay))].flatMap(
		(one) => one ?? [],
	);
	const taken = new Map<string | undefined, Snapshot>();
	return {
		path,
		here,
		file,
		context,
		async snapshot(field, given) {
			const folder = given === undefined ? undefined : resolve(here, given);
			if (out !== undefined && resolve(out) === folder)
				throw new ExperimentError(
					"bad-option",
					`--out: ${out} is the folder of ${path}, which is copied for every run. Give another one.`,
				);
			const snapshot =
				taken.get(folder) ??
				(await takeSnapshot(folder, leftOut, context).catch((error: Error) => {
					throw new ExperimentError(
						"bad-file",
						`${path}: ${field}: cannot copy ${folder} (${error.message}). Give a folder, relative to the file.`,
					);
				}));
			taken.set(folder, snapshot);
			return snapshot;
		},
	};
}
