import { availableParallelism } from "node:os";
import { selfTestMatcher } from "@fanmeter/fixtures";
import { mostRuns } from "../compare/schedule.js";
import { FORMAT_VERSION, MAX_RUNS, type OwnCorpus } from "../corpus/schema.js";
import type { Driver } from "../drivers/driver.js";
import { ExperimentError } from "../error.js";
import type { ExperimentOptions } from "../options.js";
import type { Experiment } from "../setup/experiment.js";
import { readProfile } from "../simulated/profile.js";

export async function newCorpus(
	{ design }: Experiment,
	drivers: Driver[],
	options: ExperimentOptions & { version?: string },
): Promise<OwnCorpus> {
	const wrong = selfTestMatcher();
	if (wrong.length > 0)
		throw new Error(`The touch matcher misjudged ${wrong.join(" and ")}, so nothing was run. Please report this.`);
	if (mostRuns(design) > MAX_RUNS)
		throw new ExperimentError(
			"bad-option",
			`That is ${mostRuns(design)} runs, and a corpus holds ${MAX_RUNS}. Give fewer rounds or tasks.`,
		);
	const findVersion = (client: Driver["name"]): string | undefined =>
		drivers.find(({ name }) => name === client)?.version;
	return {
		format_version: FORMAT_VERSION,
		simulated: options.sim ?? false,
		claude_code_version: findVersion("claude-code"),
		provenance: {
			fanmeter_version: options.version,
			created_at: new Date().toISOString(),
			driver: [...new Set(drivers.map(({ name }) => name))].join(" and "),
			codex_version: findVersion("codex"),
			model: [...new Set(design.arms.flatMap(({ model }) => model ?? []))].join(" and ") || undefined,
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
