import { cp, mkdir, realpath, writeFile } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { shorten } from "@fanmeter/metering/figures";
import { stringify } from "yaml";
import type { ExperimentFile } from "../file/fields.js";
import type { Proposal } from "./propose-tasks.js";

const HEADER = `# yaml-language-server: $schema=./experiment.schema.json
#
# Each task is a commit. The agent gets its parent's files and its message, and the commit's own tests give the score.
# Read the prompts: where a message does not name what the tests call, no agent can pass. Add that, or delete the task.
`;

/**
 * Writes `experiment.yaml` and the arms' overlays into `folder`, which must exist. Both arms start from today's
 * configuration, since each commit holds that of its own day. `fields` replace the draft's.
 */
export async function draftExperiment(
	proposal: Proposal,
	folder: string,
	fields: Partial<ExperimentFile> = {},
): Promise<void> {
	const { repository, configuration } = proposal;
	const file = { ...draftFile(proposal, await realpath(folder)), ...fields };
	await writeFile(join(folder, "experiment.yaml"), HEADER + stringify(file, { aliasDuplicateObjects: false }));
	for (const overlay of file.arms.flatMap(({ overlay }) => overlay ?? [])) {
		await mkdir(join(folder, overlay), { recursive: true });
		for (const path of configuration)
			await cp(join(repository, path), join(folder, overlay, path), { recursive: true, dereference: true });
	}
	if (configuration.length === 0 && !fields.arms)
		await writeFile(join(folder, "configs/new/CLAUDE.md"), "Run the tests before you finish.\n");
}

function draftFile({ repository, configuration, setup, test, tasks }: Proposal, folder: string): ExperimentFile {
	const agentsTest = test[0] === "sh" ? undefined : test.filter((word) => word !== "{tests}");
	return {
		version: 1,
		name: shorten(`${basename(repository)} commits`, 60),
		repository: relative(folder, repository) || ".",
		model: undefined,
		prompt: "Make the change that this commit message describes.",
		arms: [
			{ name: "new", overlay: "configs/new" },
			{ name: "current", overlay: configuration.length > 0 ? "configs/current" : undefined },
		],
		setup,
		score: test,
		commands: agentsTest && [agentsTest],
		allowed_tools: agentsTest && [`Bash(${agentsTest.join(" ")}:*)`],
		tasks,
	};
}
