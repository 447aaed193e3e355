import { availableParallelism } from "node:os";
import { selfTestMatcher } from "@fanmeter/fixtures";
import { FORMAT_VERSION, type OwnCorpus } from "../corpus/schema.js";
import type { Driver } from "../drivers/driver.js";
import type { ExperimentOptions } from "../options.js";
import type { Experiment } from "../setup/experiment.js";
import { readProfile } from "../simulated/profile.js";

export async function newCorpus(
	{ design, model }: Experiment,
	driver: Driver,
	options: ExperimentOptions & { version?: string },
): Promise<OwnCorpus> {
	const wrong = selfTestMatcher();
	if (wrong.length > 0)
		throw new Error(`The touch matcher misjudged ${wrong.join(" and ")}, so nothing was run. Please report this.`);
	return {
		format_version: FORMAT_VERSION,
		simulated: options.sim ?? false,
		claude_code_version: driver.version,
		provenance: {
			fanmeter_version: options.version,
			created_at: new Date().toISOString(),
			driver: driver.name,
			model,
			...(options.sim && {
				sim_speed: options.simSpeed ?? 1,
				sim_fault: options.simFault ?? null,
				sim_profile: await readProfile(options.simProfile),
			}),
			node: process.version,
			platform: `${process.platform}-${process.arch}`,
			cores: availableParallelism(),
		},
		design,
		matcher_self_test_ok: true,
		runs: [],
	};
}
