import { existsSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { shorten } from "@fanmeter/metering/figures";
import { stringify } from "yaml";
import type { ExperimentFile } from "../file/fields.js";
import type { Proposal } from "./propose-tasks.js";

const INSTRUCTIONS = ["CLAUDE.md", "AGENTS.md"];
const HEADER = `# yaml-language-server: $schema=./experiment.schema.json
#
# Each task is a commit. The agent gets its parent's files and its message, and the commit's own tests give the score.
# Read the prompts: where a message does not name what the tests call, no agent can pass. Add that, or delete the task.
`;

/**
 * The files of an experiment on the proposed tasks, by their paths in `folder`. Both arms start from today's instructions,
 * since each commit holds those of its own day.
 */
export function draftExperiment(proposal: Proposal, folder: string): Record<string, string> {
	const { repository, setup, test, tasks } = proposal;
	const present = INSTRUCTIONS.filter((name) => existsSync(join(repository, name)));
	const copies = ["new", "current"].flatMap((arm) =>
		present.map((name) => [`configs/${arm}/${name}`, readFileSync(join(repository, name), "utf8")]),
	);
	const agentsTest = test[0] === "sh" ? undefined : test.filter((word) => word !== "{tests}");
	const file: ExperimentFile = {
		version: 1,
		name: shorten(`${basename(repository)} commits`, 60),
		repository: relative(folder, repository) || ".",
		prompt: "Make the change that this commit message describes.",
		arms: [
			{ name: "new", overlay: "configs/new" },
			{ name: "current", overlay: present.length > 0 ? "configs/current" : undefined },
		],
		setup,
		score: test,
		commands: agentsTest && [agentsTest],
		allowed_tools: agentsTest && [`Bash(${agentsTest.join(" ")}:*)`],
		tasks,
	};
	return {
		"experiment.yaml": HEADER + stringify(file, { aliasDuplicateObjects: false }),
		...(present.length > 0
			? Object.fromEntries(copies)
			: { "configs/new/CLAUDE.md": "Run the tests before you finish.\n" }),
	};
}
